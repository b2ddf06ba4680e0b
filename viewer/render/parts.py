"""A page of megabytes is never one text: copying or compressing that would hold up every table."""

from flask import stream_template
from markupsafe import Markup

from service.slices import in_slices

PART_LENGTH = 100_000


def render_in_parts(template: str, **context: object) -> list[Markup]:
    parts, length = [], 0
    pieces: list[str] = []
    for piece in in_slices(stream_template(template, **context)):
        if length >= PART_LENGTH:
            parts.append(Markup("".join(pieces)))
            pieces, length = [], 0
        pieces.append(piece)
        length += len(piece)
    return [*parts, Markup("".join(pieces))]
