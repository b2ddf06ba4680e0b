"""Players' cards: who is in a seat, and what the reader can do for them."""

from flask import Blueprint, Response
from marshmallow import Schema

from service.http.context import current
from viewer.http.forms import Hint, query
from viewer.http.replies import dialog
from viewer.table.snapshot import snapshot_of
from viewer.table.tab import Tab

pages = Blueprint("cards", __name__)


class Which(Schema):
    of = Hint()


@pages.get("/tables/<table_id>/players")
def show(table_id: str) -> Response:
    """One seat's card, or else everyone's."""
    tab, asked = Tab.at(table_id), query(Which)["of"]
    seats = range(len(tab.stored.roster.players))
    connected = snapshot_of(current(), tab.stored).connected
    return dialog(
        "table/cards.html", tab=tab, seats=[asked] if asked in seats else seats, connected=connected
    )
