"""Taking, leaving and ordering seats; listing a table; the rematch."""

from flask import Blueprint, Response, request

from service import listings, lobby
from service.timeglas import current
from viewer.hypermedia import done, go_to
from viewer.person import person
from viewer.tab import AT_ONCE, Tab, table_url

pages = Blueprint("lobby", __name__)


@pages.post("/tables/<table_id>/seats")
def join(table_id: str) -> Response:
    name, nonce = request.form.get("name", ""), request.form.get("nonce", "")
    _, seat = lobby.take_seat(current(), table_id, person().holders[0], name, nonce)
    return go_to(table_url(table_id, seat, passed_round="pass" in request.form))


@pages.post("/tables/<table_id>/ready")
def ready(table_id: str) -> Response:
    nonces = dict(zip(request.form.getlist("for"), request.form.getlist("nonce"), strict=False))
    lobby.get_ready(current(), table_id, person(), nonces)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/free")
def free(table_id: str, player_id: str) -> Response:
    lobby.free_seat(current(), table_id, person(), player_id)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/starts")
def starts(table_id: str, player_id: str) -> Response:
    lobby.choose_starter(current(), table_id, person(), player_id)
    return done()


@pages.post("/tables/<table_id>/start")
def start(table_id: str) -> Response:
    lobby.start_with_those_present(current(), table_id, person())
    return done()


@pages.post("/tables/<table_id>/listing")
def listing(table_id: str) -> Response:
    listings.set_listed(current(), table_id, person(), listed="listed" in request.form)
    return done()


@pages.post("/tables/<table_id>/rematch")
def rematch(table_id: str) -> Response:
    tab = Tab.at(table_id)
    again = lobby.rematch(current(), table_id, tab.caller)
    url = table_url(again.id, again.roster.seat_of(tab.player), tab.passed_round)
    is_alone = sum(not player.bot for player in again.roster.players) == 1
    return go_to(url + AT_ONCE if is_alone else url)
