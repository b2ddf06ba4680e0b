"""Choosing a lesson, and beginning it."""

from flask import Blueprint, Response, render_template

from events.primers.primer import LEARNER
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.learn import primers
from viewer.http.person import person
from viewer.http.replies import go_to
from viewer.site.learn.coach import coach_for
from viewer.table.routes.bots import remembered_name
from viewer.table.routes.new_table import game_named
from viewer.table.tab import table_url

pages = Blueprint("learn", __name__)
pages.add_app_template_global(coach_for)


@pages.get("/learn")
def show() -> str:
    return render_template("learn/page.html")


@pages.post("/learn/<game_id>")
@limited(rates.TABLES)
def begin(game_id: str) -> Response:
    stored = primers.begin(current(), game_named(game_id).id, person(), remembered_name())
    return go_to(table_url(stored.id, LEARNER))
