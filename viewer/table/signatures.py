"""The signature that signing.js adds to a move, an undo, a hand-over or a resignation."""

from collections.abc import Sequence

from flask import Response, after_this_request
from marshmallow import Schema

from events.chain import Event
from events.errors import Malformed
from service.http.context import current
from service.model.stored_table import StoredTable
from service.play.signed_moves import Signing, signing
from service.store.writes import Write
from viewer.http.forms import Hint, form, text


class Signed(Schema):
    signed_seq = Hint()
    signature = text()
    public_key = text()


def sent_signature() -> Signing | None:
    """A player cannot mend a wrong one, so their move is stored without it. The answer says so."""
    sent = form(Signed)
    if not sent["signature"]:
        return None
    strictly = signing(current(), sent["signed_seq"] or 0, sent["signature"], sent["public_key"] or None)
    headers: dict[str, str] = {}

    @after_this_request
    def tell(response: Response) -> Response:
        response.headers.update(headers)
        return response

    def if_it_fits(stored: StoredTable, seat: int, step: Sequence[Event]) -> Sequence[Write]:
        try:
            writes = strictly(stored, seat, step)
        except Malformed:
            writes = ()
        headers["Timeglas-Signature"] = "kept" if writes else "dropped"
        return writes

    return if_it_fits
