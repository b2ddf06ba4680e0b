"""Each game's rules."""

from flask import Blueprint, render_template

from viewer.games import presenter_of
from viewer.table.routes.new_table import game_named

pages = Blueprint("rules", __name__)


@pages.get("/rules/<game_id>")
def show(game_id: str) -> str:
    game = game_named(game_id)
    return render_template("rules.html", game=game, presenter=presenter_of(game))
