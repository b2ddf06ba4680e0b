"""Writing, editing and removing notes from the replay studio."""

from flask import Blueprint, Response, request

from events.canonical import Json
from events.refusal import N_
from service.annotations import writing
from service.annotations.schemas import Revision
from service.guests import name_guest
from service.problems import Malformed
from service.sitting import Sitting
from service.timeglas import current
from viewer.games import PRESENTERS
from viewer.hypermedia import done
from viewer.person import person
from viewer.scene import Scene
from viewer.studio.notes import sketched
from viewer.studio.review import seq_in

pages = Blueprint("notes", __name__)


@pages.post("/tables/<table_id>/notes")
def save(table_id: str) -> Response:
    timeglas, caller, form = current(), person(), request.form
    sitting = timeglas.store.load(table_id)
    if form.get("note"):
        writing.edit(timeglas, sitting, caller, form["note"], _content(sitting))
        return done()
    seat = chosen_seat(sitting)
    if seat is None and "name" in form:
        writing.must_be_welcome(sitting.roster, caller)
        name_guest(timeglas, caller.holders[0], form["name"])
    writing.add(timeglas, sitting, caller, seat, _content(sitting) | {"seq": seq_in(form.get("at", ""))})
    return done()


@pages.post("/tables/<table_id>/notes/<note_id>/remove")
def remove(table_id: str, note_id: str) -> Response:
    writing.remove(current(), current().store.load(table_id), person(), note_id)
    return done()


@pages.post("/tables/<table_id>/guests")
def close_to_guests(table_id: str) -> Response:
    writing.close_to_guests(current(), table_id, person(), closed="closed" in request.form)
    return done()


def chosen_seat(sitting: Sitting) -> int | None:
    """The one of their seats that the person speaks as, if they have any."""
    own, asked = person().seats(sitting.roster), sitting.roster.seat_of(request.form.get("player"))
    return asked if asked in own else next(iter(own), None)


def _content(sitting: Sitting) -> Json:
    form, shapes = request.form, sketched(request.form.get("shapes", ""))
    scene = Scene.of(sitting.history, None, sitting.roster.names)
    spots = PRESENTERS[sitting.table.game.id].spots(scene) if scene.view["state"] else {}
    if any(shape.spot not in spots or (shape.to or shape.spot) not in spots for shape in shapes):
        raise Malformed(N_("An arrow or a ring points at a place that is not on this board."))
    content: Json = Revision().load(
        {"text": form.get("text", ""), "mark": form.get("mark") or None, "private": "private" in form}
    )
    return content | {
        "arrows": [(shape.spot, shape.to) for shape in shapes if shape.to],
        "rings": [shape.spot for shape in shapes if not shape.to],
    }
