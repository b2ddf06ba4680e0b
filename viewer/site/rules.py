"""Each game's rules."""

from flask import Blueprint, render_template

from viewer.games import PRESENTERS
from viewer.table.routes.new_table import game_named

pages = Blueprint("rules", __name__)


@pages.get("/rules/<game_id>")
def show(game_id: str) -> str:
    return render_template("rules.html", game=game_named(game_id), presenter=PRESENTERS[game_id])
