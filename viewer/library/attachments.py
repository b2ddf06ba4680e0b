"""A game's file, as a download."""

from flask import Response

from service.library.records import file_name
from service.model.stored_table import StoredTable
from service.slices import in_slices
from viewer.render.dates import readers_zone

PIECE_BYTES = 65_536
TYPES = {"json": "application/json", "html": "text/html"}


def attachment(content: bytes, stored: StoredTable, suffix: str) -> Response:
    """In pieces, since it may be compressed on its way, and a long file takes a while."""
    pieces = (content[start : start + PIECE_BYTES] for start in range(0, len(content), PIECE_BYTES))
    response = Response(
        in_slices(pieces), mimetype=TYPES[suffix], headers={"Content-Length": str(len(content))}
    )
    response.headers.set(
        "Content-Disposition", "attachment", filename=file_name(stored, suffix, readers_zone())
    )
    return response
