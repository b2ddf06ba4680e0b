"""Setting a table up."""

from functools import cache
from typing import Any

from flask import Blueprint, Response, render_template
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch
from events.game import Game
from events.games import GAMES
from events.people.state import Settings
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.errors import NotFound
from service.play.lobby import open_table
from viewer.games import PRESENTERS
from viewer.http.forms import form, query, text
from viewer.http.person import person
from viewer.http.replies import go_to, htmx
from viewer.table.presets import PRESETS, TURN_CLOCKS, is_long
from viewer.table.tab import table_url

pages = Blueprint("new_table", __name__)
pages.add_app_template_global(is_long)


class Start(Schema):
    preset = text()


class NewTable(Schema):
    seats = fields.Integer(load_default=0)
    table_name = text()
    listed = Switch()
    asks_first = Switch()
    suggestions = Switch()


def game_named(game_id: str) -> Game[Any]:
    if game_id not in GAMES:
        raise NotFound(N_("There is no such game here."))
    return GAMES[game_id]


@pages.get("/new/<game_id>")
def show(game_id: str) -> str:
    game = game_named(game_id)
    preset = PRESETS.get(query(Start)["preset"], PRESETS["family"])
    return render_template(
        "parts/table_options.html" if htmx() else "new_table.html",
        game=game,
        presets=PRESETS,
        preset=preset,
        options=preset.options_for(game),
        turn_clocks=TURN_CLOCKS,
    )


@pages.post("/new/<game_id>")
@limited(rates.TABLES)
def create(game_id: str) -> Response:
    game, new = game_named(game_id), form(NewTable)
    settings = Settings(new["listed"], new["asks_first"], new["suggestions"])
    stored = open_table(
        current(), person(), game, new["seats"], chosen_options(game), settings, new["table_name"]
    )
    return go_to(table_url(stored.id))


def chosen_options(game: Game[Any]) -> Json:
    return form(_options_form(game.id))


@cache
def _options_form(game_id: str) -> type[Schema]:
    """The game's own schema checks the values."""
    own = {one.name: _seconds() if one.seconds else Switch() for one in PRESENTERS[game_id].options}
    return Schema.from_dict({"turn_seconds": _seconds(), **own})


def _seconds() -> fields.Integer:
    return fields.Integer(load_default=None)
