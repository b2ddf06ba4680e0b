"""Asking for the bot's second opinion. The studio's card shows what comes of it."""

from flask import Blueprint, Response

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.review.analysis import advice, whole_game
from viewer.http.forms import form
from viewer.http.replies import done

pages = Blueprint("analysis", __name__)


@pages.post("/tables/<table_id>/analysis")
@limited(rates.ANALYSIS)
def ask(table_id: str) -> Response:
    whole_game.ask(current(), table_id)
    return done()


@pages.post("/tables/<table_id>/advice")
@limited(rates.ADVICE)
def ask_advice(table_id: str) -> Response:
    advice.ask(current(), current().store.load(table_id), form(Question)["at"])
    return done()
