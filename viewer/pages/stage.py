"""Presenting a game to others in the replay studio."""

from flask import Blueprint, Response, request

from events.facts import Eyes
from service import stage
from service.guests import name_guest
from service.timeglas import current
from viewer.hypermedia import done, reply
from viewer.pages.notes import chosen_seat
from viewer.person import person
from viewer.studio.review import eyes_in, seq_in

pages = Blueprint("stage", __name__)


@pages.post("/tables/<table_id>/stage")
def take(table_id: str) -> Response:
    sitting = current().store.load(table_id)
    seat = chosen_seat(sitting)
    if seat is None and request.form.get("name"):
        name_guest(current(), person().holders[0], request.form["name"])
    taken = stage.take(current(), sitting, person(), seat, *_place())
    return reply("", 204, trigger={"presenting": taken.id})


@pages.post("/tables/<table_id>/stage/show")
def show(table_id: str) -> Response:
    sitting = current().store.load(table_id)
    presents = stage.show(current(), sitting, person(), request.form.get("stage", ""), *_place())
    return reply("", 204) if presents else done()


@pages.post("/tables/<table_id>/stage/end")
def end(table_id: str) -> Response:
    stage.end(current(), current().store.load(table_id), person())
    return done()


def _place() -> tuple[int, Eyes]:
    return seq_in(request.form.get("at", "")), eyes_in(request.form.get("seat", ""))
