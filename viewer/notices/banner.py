"""The banner on every page. Pages ask for it, so a move costs nothing more, and it needs no socket."""

from typing import Any

from flask import Blueprint, Response, render_template, request, url_for
from marshmallow import Schema

from events.fields import Switch
from events.people.caller import Caller
from service.http.context import current
from service.model.calls import Call, is_among_people
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.notices import devices
from service.notices.calls import calls_on, requests_about
from service.store.holdings import unsettled_tables
from viewer.http.forms import query, text
from viewer.http.person import person
from viewer.http.replies import reply
from viewer.table.tab import table_url

SOON_MS = 2000
LATER_MS = 15_000
"""For a page whose person has no other table."""
TABLES_A_READER = 5
MOST_SHOWN = 20
"""The most pressing. The front page lists them all."""
SHOW_THEIR_DISPUTES = ("pages.tournament.show", "pages.tournament.disputes")

pages = Blueprint("banner", __name__)


class Page(Schema):
    """What the page that asks is about."""

    table = text()
    dispute = text()
    game = text()
    tournament = text()
    plays = Switch()
    in_sight = Switch()


@pages.app_template_global()
def banner_url() -> str:
    at = request.view_args or {}
    return url_for(
        "pages.banner.show",
        table=at.get("table_id"),
        dispute=at.get("dispute_id"),
        game=at.get("game_id") if request.endpoint == "pages.rules.show" else None,
        tournament=at.get("tournament_id") if request.endpoint in SHOW_THEIR_DISPUTES else None,
        plays=1 if request.endpoint == "pages.table.show" else None,
    )


@pages.get("/banner")
def show() -> Response:
    ctx, caller, page = current(), person(), query(Page)
    tables = unsettled_tables(ctx.store, caller.token_hashes)
    calls = calls_on(ctx, caller, tables)
    if page["in_sight"]:
        devices.note_looking(ctx, calls)
    if not page["plays"]:
        _stay_present(caller, [s for s in tables if page["table"] == s.id or page["game"] == s.table.game.id])
    own = page["table"] if page["plays"] else None
    firsts: dict[tuple[str, str], Call] = {}  # A device with several seats is told of each thing once.
    for call in calls:
        firsts.setdefault((call.stored.id, call.dispute or call.kind), call)
    shown = [call for call in firsts.values() if not _is_on_the_page(call, page)][:MOST_SHOWN]
    here = own, page["tournament"]  # These pages have a card for it.
    asked = [
        (place, one, _address_of(place)) for place, one in requests_about(ctx, caller) if place.id not in here
    ]
    about = {"calls": shown, "asked": asked, "caller": caller, "url_of": _url_of}
    html = render_template("notices/calls.html", **about) if shown or asked else ""
    response = reply(html)
    is_idle = all(stored.id == own or stored.roster.kind in ("solo", "tour") for stored in tables)
    response.headers["Timeglas-Again"] = str(LATER_MS if is_idle else SOON_MS)
    response.headers["Timeglas-Now"] = str(ctx.clock.now())
    return response


def _is_on_the_page(call: Call, page: dict[str, Any]) -> bool:
    if not call.dispute:
        return bool(page["plays"] and page["table"] == call.stored.id)
    placement = call.stored.roster.placement
    is_listed = call.kind == "ruling" and placement and placement.tournament == page["tournament"]
    return bool(is_listed or call.dispute == page["dispute"])


def _stay_present(caller: Caller, tables: list[StoredTable]) -> None:
    """Someone who reads a table's other pages, or its game's rules, has not left it."""
    running = (stored for stored in tables if stored.table.status == "playing" and is_among_people(stored))
    seated = [stored for stored in running if caller.held_seats(stored.roster)]
    for stored in sorted(seated, key=lambda stored: -stored.history.last.at)[:TABLES_A_READER]:
        players = [stored.roster.players[seat].id for seat in caller.held_seats(stored.roster)]
        current().hub.presence.look_in(stored.id, players)


def _address_of(place: Place) -> str:
    is_table = isinstance(place, StoredTable)
    return table_url(place.id) if is_table else url_for("pages.tournament.show", tournament_id=place.id)


def _url_of(call: Call) -> str:
    if call.dispute:
        return url_for(
            "pages.disputes.show", table_id=call.stored.id, dispute_id=call.dispute, seat=call.seat
        )
    return table_url(call.stored.id, call.seat)
