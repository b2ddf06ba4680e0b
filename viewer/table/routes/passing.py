"""Passing this device round: starting and stopping, and "I am …"."""

from contextlib import suppress
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, request
from markupsafe import Markup
from marshmallow import Schema

from events.errors import Damaged, NotFound
from service.http.context import current
from service.http.limits import unlimited
from service.model.stored_table import StoredTable
from service.play import passing
from service.store.errors import StoreError
from viewer.http.forms import form, query, text
from viewer.http.person import person
from viewer.http.replies import go_to, reply
from viewer.live.part import Part, Update, changes
from viewer.render.regions import region
from viewer.table.tab import Tab, Whose, table_url

SAME_HANDS_COOKIE = "timeglas-same-hands"
"""A table's page sets this for a moment as it leads on to another of them: see shared-device.js."""

pages = Blueprint("passing", __name__)


class Holder(Schema):
    holder = text()


class DeviceSeats(Part):
    """The seats that this device may show now. A page that was drawn for others loads itself again."""

    name = "device-seats"

    def update(self, held: frozenset[int]) -> Update:
        stored = self.ctx.store.load(self.page.table_id)
        markup = Markup('<i hidden id="{}" data-seats="{}"></i>')
        seats = "".join(map(str, person(stored).seats(stored.roster)))
        return changes(self.name, held, lambda: region(markup.format, self.name, seats))


@pages.app_template_global()
def shared_device() -> Tab | None:
    """For any page of a table that has not ended, if this browser has several of its seats."""
    table_id = (request.view_args or {}).get("table_id")
    with suppress(NotFound, Damaged, StoreError):
        tab = Tab.at(table_id) if table_id else None
        if (
            tab
            and len(tab.held_seats) > 1
            and not (tab.stored.table.has_ended or tab.stored.roster.kind == "solo")
        ):
            return tab
    return None


@pages.app_template_global()
def holder_of(stored: StoredTable) -> str | None:
    """The id of the player who has a device that is passed round."""
    return next((stored.roster.players[seat].id for seat in person(stored).seats(stored.roster)), None)


def cover_on_opening() -> Response | None:
    """Whoever opens a table's page from outside it may be the next player, so the device covers itself.

    That goes for a banner, a notice, a typed address, Back and a reload alike. An address that names a
    covered seat leads on to the same page with none.
    """
    is_opened = request.method == "GET" and "text/html" in request.headers.get("Accept", "")
    tab = shared_device() if is_opened else None
    if not tab or not tab.caller.covered:
        return None
    stored = tab.stored
    if holder_of(stored) and request.cookies.get(SAME_HANDS_COOKIE) != stored.id:
        stored = passing.hand_to(current(), stored.id, person(), None)
    covered = stored.roster.seats_of(person(stored).covered)
    if request.endpoint == "pages.table.show" or query(Whose)["seat"] not in covered:
        return None
    rest = [(name, value) for name, value in request.args.items(multi=True) if name != "seat"]
    return reply(redirect(f"{request.path}?{urlencode(rest)}"))


def start_by_address() -> Response | None:
    """An address with `pass` starts the passing, and is never kept in the browser's history."""
    if request.endpoint != "pages.table.show" or "pass" not in request.args or not request.view_args:
        return None
    tab = Tab.at(request.view_args["table_id"])
    if tab.held_seats:
        tab = Tab.of(passing.start(current(), tab.stored.id, tab.caller))
    return reply(redirect(tab.url))


@pages.post("/tables/<table_id>/passing")
def start(table_id: str) -> Response:
    passing.start(current(), table_id, person())
    return go_to(table_url(table_id))


@pages.post("/tables/<table_id>/passing/stop")
def stop(table_id: str) -> Response:
    passing.stop(current(), table_id, person())
    return _anew()


@pages.post("/tables/<table_id>/passing/holder")
@unlimited
def hand_to(table_id: str) -> Response:
    passing.hand_to(current(), table_id, person(), form(Holder)["holder"] or None)
    return _anew()


def _anew() -> Response:
    """The whole page, so that nothing of the last player's stays in it."""
    return reply("", 204, refresh=True)
