"""Filling a free seat with a bot, and playing against bots at once."""

from flask import Blueprint, Response, request

from events.canonical import Json
from events.refusal import N_
from events.table.facts import BotLevel
from service import lobby
from service.bots.opponents import open_against_bots
from service.problems import Malformed
from service.sitting import Sitting
from service.timeglas import current
from service.words import checked_name
from viewer.hypermedia import done, go_to
from viewer.language import _
from viewer.pages.new_table import game_named
from viewer.person import person
from viewer.presets import PRESETS
from viewer.tab import AT_ONCE, table_url

SEATS_AT_ONCE = 3

pages = Blueprint("bots", __name__)


@pages.post("/tables/<table_id>/bots")
def seat(table_id: str) -> Response:
    lobby.seat_bot(current(), table_id, person(), asked_level())
    return done()


@pages.post("/play/<game_id>")
def play_now(game_id: str) -> Response:
    game = game_named(game_id)
    seats = min(game.seats, key=lambda seats: abs(seats - SEATS_AT_ONCE))
    # No timers: whoever presses this may still be reading the board.
    return go_to(at_once(against_bots(game.id, seats, PRESETS["family"].options_for(game))))


def against_bots(game_id: str, seats: int, options: Json, tour: bool = False) -> Sitting:
    try:
        name = checked_name(request.form.get("name", ""))
    except Malformed:
        name = _("Guest")  # The name is what the browser remembers, and no field here could put it right.
    return open_against_bots(current(), game_id, seats, options, person().holders[0], name, tour)


def at_once(sitting: Sitting) -> str:
    return table_url(sitting.id, 0) + AT_ONCE


def asked_level() -> BotLevel:
    match request.form.get("level", "easy"):
        case "easy":
            return "easy"
        case "strong":
            return "strong"
    raise Malformed(N_("A bot is easy or strong."))
