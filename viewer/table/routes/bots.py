"""Filling a free seat with a bot, and playing against bots at once."""

from flask import Blueprint, Response
from marshmallow import Schema

from events.people.lobby import add_bot
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.errors import Malformed
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.play import lobby, people
from viewer.http.forms import Hint, choice, form, text
from viewer.http.person import person
from viewer.http.replies import done, go_to
from viewer.render.language import _
from viewer.table.presets import PRESETS
from viewer.table.routes.new_table import game_named
from viewer.table.tab import AT_ONCE, table_url

SEATS_AT_ONCE = 3

pages = Blueprint("bots", __name__)


class Level(Schema):
    level = choice(("easy", "strong"), N_("A bot is easy or strong."), load_default="easy")


class NewBot(Level):
    seat = Hint()


class Name(Schema):
    name = text()


@pages.post("/tables/<table_id>/bots")
def seat(table_id: str) -> Response:
    people.act(current(), table_id, person(), add_bot, **form(NewBot))
    return done()


@pages.post("/play/<game_id>")
@limited(rates.TABLES)
def play_now(game_id: str) -> Response:
    game = game_named(game_id)
    seats = min(game.seats, key=lambda seats: abs(seats - SEATS_AT_ONCE))
    # No timers: whoever presses this may still be reading the board.
    blank = people.blank_table(current(), game, seats, PRESETS["family"].options_for(game))
    return go_to(at_once(lobby.open_against_bots(current(), blank, person(), remembered_name())))


def remembered_name() -> str:
    try:
        return checked_name(form(Name)["name"])
    except Malformed:
        return _("Guest")  # The name is what the browser remembers, and no field here could put it right.


def at_once(stored: StoredTable) -> str:
    return table_url(stored.id, 0) + AT_ONCE
