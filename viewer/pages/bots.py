"""Filling a free seat with a bot."""

from flask import Blueprint, Response, request

from events.refusal import N_
from events.table.facts import BotLevel
from service import lobby
from service.problems import Malformed
from service.timeglas import current
from viewer.hypermedia import done
from viewer.person import person

pages = Blueprint("bots", __name__)


@pages.post("/tables/<table_id>/bots")
def seat(table_id: str) -> Response:
    lobby.seat_bot(current(), table_id, person(), asked_level())
    return done()


def asked_level() -> BotLevel:
    match request.form.get("level", "easy"):
        case "easy":
            return "easy"
        case "strong":
            return "strong"
    raise Malformed(N_("A bot is either easy or strong."))
