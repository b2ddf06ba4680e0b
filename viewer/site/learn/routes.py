"""Choosing a lesson, and beginning it."""

from flask import Blueprint, Response, render_template, request

from events.lessons.lesson import LEARNER
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.learn import lessons
from viewer.http.person import person
from viewer.http.replies import go_to
from viewer.site.learn.coach import coach_for
from viewer.site.learn.tour import guided
from viewer.table.routes.bots import remembered_name
from viewer.table.tab import table_url

pages = Blueprint("learn", __name__)
pages.add_app_template_global(coach_for)


@pages.get("/tour")
@pages.get("/learn")  # Registered first, so links lead here.
def show() -> str:
    return render_template("learn/page.html", only_the_tour=request.path == "/tour")


@pages.post("/learn/<lesson>")
@limited(rates.TABLES)
def begin(lesson: str) -> Response:
    stored = lessons.begin(current(), lesson, person(), remembered_name())
    if lesson == lessons.TOUR:
        return guided(go_to(table_url(stored.id, 0)), stored.id)
    return go_to(table_url(stored.id, LEARNER))
