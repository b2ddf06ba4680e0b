"""Filling a free seat with a bot, and playing against bots at once."""

from typing import Any

from flask import Blueprint, Response
from marshmallow import Schema

from events.canonical import Json
from events.errors import Malformed
from events.game import Game
from events.people.lobby import add_bot
from events.refusal import N_
from events.table.facts import BOT_LEVELS
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.validation import checked_name
from service.play import lobby, people
from viewer.http.forms import Hint, choice, form, text
from viewer.http.person import person
from viewer.http.preferences import preferred, remember
from viewer.http.replies import done, go_to
from viewer.render.language import _
from viewer.table import opponents
from viewer.table.opponents import PAUSES_MS
from viewer.table.presets import PRESETS
from viewer.table.routes.new_table import game_named
from viewer.table.tab import Tab, table_url

SEATS_AT_ONCE = 3

pages = Blueprint("bots", __name__)
pages.record_once(lambda setup: setup.app.jinja_env.globals.update(opponents=opponents))


class Level(Schema):
    level = choice(BOT_LEVELS, N_("A bot is gentle, easy, medium or strong."), load_default="easy")


class NewBot(Level):
    seat = Hint()


class Opponents(Schema):
    """What is left out is as the browser last had it."""

    level = choice(BOT_LEVELS, N_("A bot is gentle, easy, medium or strong."))
    pace = choice(PAUSES_MS, N_("The bots’ pace is slow, normal or fast."))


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
    options = PRESETS["family"].options_for(game)
    return _against_bots(game, seats, options, remembered_name())


@pages.post("/tables/<table_id>/next-level")
@limited(rates.TABLES)
def play_on(table_id: str) -> Response:
    """The same game and rules, against other bots."""
    tab = Tab.at(table_id)
    roster, table = tab.stored.roster, tab.stored.table
    name = roster.players[tab.caller.seat_as(roster, tab.player)].name
    return _against_bots(table.game, len(roster.players), table.options, name)


def _against_bots(game: Game[Any], seats: int, options: Json, name: str) -> Response:
    chosen = form(Opponents)
    level, pace = chosen.get("level", preferred(f"level-{game.id}")), chosen.get("pace", preferred("pace"))
    blank = people.blank_table(current(), game, seats, options | {"bot_pause_ms": PAUSES_MS[pace]})
    stored = lobby.open_against_bots(current(), blank, person(), name, level=level)
    return remember(go_to(table_url(stored.id, 0)), {f"level-{game.id}": level, "pace": pace})


def remembered_name() -> str:
    try:
        return checked_name(form(Name)["name"])
    except Malformed:
        return _("Guest")  # The name is what the browser remembers, and no field here could put it right.
