"""Taking, leaving and ordering seats; listing a table; the rematch."""

from flask import Blueprint, Response
from marshmallow import Schema, fields

from events.fields import Switch
from events.people import lobby as rules
from events.people import settings
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.play import lobby, passing
from service.play.people import act
from viewer.http.forms import Hint, form, text
from viewer.http.person import person
from viewer.http.replies import done, go_to
from viewer.table.tab import Tab, table_url

pages = Blueprint("lobby", __name__)
pages.add_app_template_global(rules.runs_lobby)


class NewSeat(Schema):
    name = text()
    nonce = text()
    passed_round = Switch(data_key="pass")
    seat = Hint()


class Ready(Schema):
    players = fields.List(fields.String(), data_key="for")
    nonces = fields.List(fields.String(), data_key="nonce")


class Listing(Schema):
    listed = Switch()


@pages.post("/tables/<table_id>/seats")
def join(table_id: str) -> Response:
    ctx, caller, new = current(), person(), form(NewSeat)
    if new["passed_round"] and caller.held_seats(ctx.store.load(table_id).roster):
        passing.start(ctx, table_id, caller)  # First, since the last seat deals the secrets.
    _, seat = lobby.take_seat(ctx, table_id, caller, new["name"], new["nonce"], new["seat"], namesakes=False)
    return go_to(table_url(table_id, seat))


@pages.post("/tables/<table_id>/ready")
def ready(table_id: str) -> Response:
    sent = form(Ready)
    nonces = dict(zip(sent["players"], sent["nonces"], strict=False))
    act(current(), table_id, person(), rules.get_ready, nonces)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/free")
def free(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), rules.free_seat, player_id)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/starts")
def starts(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), rules.choose_starter, player_id)
    return done()


@pages.post("/tables/<table_id>/start")
def start(table_id: str) -> Response:
    act(current(), table_id, person(), rules.start_with_those_present)
    return done()


@pages.post("/tables/<table_id>/listing")
def listing(table_id: str) -> Response:
    act(current(), table_id, person(), settings.set_listed, form(Listing)["listed"])
    return done()


@pages.post("/tables/<table_id>/rematch")
@limited(rates.TABLES)
def rematch(table_id: str) -> Response:
    tab = Tab.at(table_id)
    again = lobby.rematch(current(), table_id, tab.caller)
    was_freed = tab.held_seats and not tab.caller.held_seats(again.roster)
    return go_to(table_url(again.id, again.roster.seat_of(tab.player)) + ("#seat-freed" if was_freed else ""))
