"""Asking for the bot's second opinion. The studio's card shows what comes of it."""

from flask import Blueprint, Response, request

from service.analysis import advice, whole_game
from service.timeglas import current
from viewer.hypermedia import done
from viewer.studio.review import seq_in

pages = Blueprint("analysis", __name__)


@pages.post("/tables/<table_id>/analysis")
def ask(table_id: str) -> Response:
    whole_game.ask(current(), table_id)
    return done()


@pages.post("/tables/<table_id>/advice")
def ask_advice(table_id: str) -> Response:
    advice.ask(current(), current().store.load(table_id), seq_in(request.form.get("at", "")))
    return done()
