"""Setting a table up."""

from functools import cache
from typing import Any

from flask import Blueprint, Response, render_template
from marshmallow import Schema, fields

from events.canonical import Json
from events.errors import NotFound
from events.fields import Switch
from events.game import Game
from events.games import GAMES
from events.people.state import Settings
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.play.lobby import open_table
from viewer.games import presenter_of
from viewer.http.forms import form, query, text, whole_number
from viewer.http.person import person
from viewer.http.replies import go_to
from viewer.table.presets import PRESETS, TURN_CLOCKS, Preset, is_long
from viewer.table.tab import table_url

pages = Blueprint("new_table", __name__)
pages.add_app_template_global(is_long)

BY_THE_PACE = "pace"
"""What a field of the form sends when it is left to the preset."""


class Start(Schema):
    preset = text()


class NewTable(Schema):
    seats = fields.Integer(load_default=0)
    table_name = text()
    listed = Switch()
    asks_first = text()
    suggestions = Switch()


def game_named(game_id: str) -> Game[Any]:
    if game_id not in GAMES:
        raise NotFound(N_("There is no such game here."))
    return GAMES[game_id]


@pages.get("/new/<game_id>")
def show(game_id: str) -> str:
    return setting_up("new_table.html", game_id, query(Start)["preset"])


@pages.post("/new/<game_id>")
@limited(rates.TABLES)
def create(game_id: str) -> Response:
    game, new = game_named(game_id), form(NewTable)
    options, settings = chosen_options(game), chosen_settings()
    stored = open_table(current(), person(), game, new["seats"], options, settings, new["table_name"])
    return go_to(table_url(stored.id))


def setting_up(template: str, game_id: str, preset: str) -> str:
    choices = {"presets": PRESETS, "turn_clocks": TURN_CLOCKS, "by_the_pace": BY_THE_PACE}
    return render_template(template, game=game_named(game_id), preset=_preset(preset), **choices)


def chosen_settings() -> Settings:
    new, preset = form(NewTable), _preset(form(Start)["preset"])
    asks_first = preset.asks_first if new["asks_first"] == BY_THE_PACE else bool(new["asks_first"])
    return Settings(new["listed"], asks_first, new["suggestions"])


def chosen_options(game: Game[Any]) -> Json:
    """The game's own schema checks the values."""
    sent, preset = form(_options_form(game.id)), _preset(form(Start)["preset"]).options_for(game)
    options = {name: preset[name] if value == BY_THE_PACE else value for name, value in sent.items()}
    if sent.get("hourglass_seconds") == BY_THE_PACE and is_long(options["turn_seconds"]):
        options["hourglass_seconds"] = None
    return options


def _preset(name: str) -> Preset:
    return PRESETS.get(name, PRESETS["family"])


@cache
def _options_form(game_id: str) -> type[Schema]:
    own = {one.name: _Seconds() if one.seconds else Switch() for one in presenter_of(GAMES[game_id]).options}
    return Schema.from_dict({"turn_seconds": _Seconds(), **own})


class _Seconds(fields.Field[int | str | None]):
    """A timer's length, or blank for none."""

    def __init__(self) -> None:
        super().__init__(load_default=None)

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int | str | None:
        return BY_THE_PACE if value == BY_THE_PACE else whole_number(value, attr or "") if value else None
