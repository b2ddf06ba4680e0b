"""Setting a table up."""

from typing import Any

from flask import Blueprint, Response, render_template, request

from events.canonical import Json
from events.game import Game
from events.games import GAMES
from events.refusal import N_
from service.lobby import open_table
from service.problems import Malformed, NotFound
from service.roster import Roster
from service.timeglas import current
from viewer.games import PRESENTERS
from viewer.hypermedia import go_to, htmx
from viewer.person import person
from viewer.presets import PRESETS, TURN_CLOCKS
from viewer.tab import table_url

pages = Blueprint("new_table", __name__)


def game_named(game_id: str) -> Game[Any]:
    if game_id not in GAMES:
        raise NotFound(N_("There is no such game here."))
    return GAMES[game_id]


@pages.get("/new/<game_id>")
def show(game_id: str) -> str:
    game = game_named(game_id)
    preset = PRESETS.get(request.args.get("preset", ""), PRESETS["family"])
    return render_template(
        "parts/table_options.html" if htmx() else "new_table.html",
        game=game,
        presets=PRESETS,
        preset=preset,
        options=preset.options_for(game),
        turn_clocks=TURN_CLOCKS,
    )


@pages.post("/new/<game_id>")
def create(game_id: str) -> Response:
    game, form = game_named(game_id), request.form
    options: Json = {"turn_seconds": _number("turn_seconds")}
    for option in PRESENTERS[game.id].options:
        options[option.name] = _number(option.name) if option.seconds else option.name in form
    roster = Roster(hosts=person().holders[:1], listed="listed" in form, asks_first="asks_first" in form)
    return go_to(table_url(open_table(current(), game.id, _number("seats") or 0, options, roster).id))


def _number(name: str) -> int | None:
    number = request.form.get(name, type=int)
    if number is None and request.form.get(name):
        raise Malformed(N_("%(field)s must be a whole number."), field=name)
    return number
