"""Writing, editing and removing notes from the replay studio."""

from flask import Blueprint, Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.model.errors import Malformed
from service.model.stored_table import StoredTable
from service.review.guests import must_be_welcome, name_guest
from service.review.notes import writing
from service.review.notes.schemas import Revision
from viewer.games import PRESENTERS
from viewer.games.scene import Scene
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import done
from viewer.studio.notes import sketched

pages = Blueprint("notes", __name__)


class Author(Schema):
    player = fields.String(load_default=None)
    name = fields.String(load_default=None)


class Draft(Author):
    note = text()
    text = text()
    mark = fields.String(load_default="")
    shapes = fields.String(load_default="")
    private = Switch()


class Guests(Schema):
    closed = Switch()


@pages.post("/tables/<table_id>/notes")
@limited(rates.NOTES)
def save(table_id: str) -> Response:
    ctx, caller, sent = current(), person(), form(Draft)
    stored = ctx.store.load(table_id)
    if sent["note"]:
        writing.edit(ctx, stored, caller, sent["note"], _content(stored, sent))
        return done()
    seat = chosen_seat(stored, sent["player"])
    if seat is None and sent["name"] is not None:
        must_be_welcome(stored.roster, caller)
        name_guest(ctx, caller.token_hashes[0], sent["name"])
    writing.add(ctx, stored, caller, seat, _content(stored, sent) | {"seq": form(Question)["at"]})
    return done()


@pages.post("/tables/<table_id>/notes/<note_id>/remove")
def remove(table_id: str, note_id: str) -> Response:
    writing.remove(current(), current().store.load(table_id), person(), note_id)
    return done()


@pages.post("/tables/<table_id>/guests")
def close_to_guests(table_id: str) -> Response:
    writing.close_to_guests(current(), table_id, person(), form(Guests)["closed"])
    return done()


def chosen_seat(stored: StoredTable, player: str | None) -> int | None:
    """The one of their seats that the person speaks as, if they have any."""
    own, asked = person().seats(stored.roster), stored.roster.seat_of(player)
    return asked if asked in own else next(iter(own), None)


def _content(stored: StoredTable, sent: Json) -> Json:
    shapes = sketched(sent["shapes"])
    scene = Scene.of(stored.history, None, stored.roster.names)
    spots = PRESENTERS[stored.table.game.id].spots(scene) if scene.view["state"] else {}
    if any(shape.spot not in spots or (shape.to or shape.spot) not in spots for shape in shapes):
        raise Malformed(N_("An arrow or a ring points at a place that is not on this board."))
    content: Json = Revision().load(
        {"text": sent["text"], "mark": sent["mark"] or None, "private": sent["private"]}
    )
    return content | {
        "arrows": [(shape.spot, shape.to) for shape in shapes if shape.to],
        "rings": [shape.spot for shape in shapes if not shape.to],
    }
