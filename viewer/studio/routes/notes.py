"""Writing, editing and removing notes from the replay studio."""

from flask import Blueprint, Response
from marshmallow import Schema, fields, validate

from events.canonical import Json
from events.errors import Malformed
from events.fields import Switch
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.model.stored_table import StoredTable
from service.review import presentation
from service.review.guests import must_be_allowed_to_write, name_guest
from service.review.notes import writing
from service.review.notes.note import Note
from service.review.notes.schemas import Writing
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done
from viewer.studio.notes import sketched

pages = Blueprint("notes", __name__)


class Author(Schema):
    player = fields.String(load_default=None)
    name = fields.String(load_default=None)


class Draft(Author):
    note = text()
    mark = fields.String(load_default="")
    shapes = fields.String(load_default="")
    private = Switch()
    question = Switch()
    line = text()
    key = text(validate=validate.Length(max=200))
    version = text(data_key="begun_from")
    text = text()


class Guests(Schema):
    closed = Switch()


@pages.post("/tables/<table_id>/notes")
@limited(rates.NOTES)
def save(table_id: str) -> Response:
    """What cannot be saved as it was meant is answered with a choice, and its draft stays in the tab."""
    stored, sent = current().store.load(table_id), form(Draft)
    content = _content(stored, sent)
    try:
        if sent["note"]:
            content["version"] = sent["version"] or None
            saved = writing.edit(current(), stored, person(), sent["note"], content)
        else:
            saved = _add(stored, sent, content)
    except (writing.Overtaken, writing.Gone) as error:
        theirs = error.note if isinstance(error, writing.Overtaken) else None
        return dialog("studio/conflict.html", theirs=theirs, mine=sent)
    response = done()
    response.headers["Timeglas-Version"] = saved.version
    return response


@pages.post("/tables/<table_id>/notes/<note_id>/remove")
def remove(table_id: str, note_id: str) -> Response:
    writing.remove(current(), current().store.load(table_id), person(), note_id)
    return done()


@pages.post("/tables/<table_id>/guests")
def close_to_guests(table_id: str) -> Response:
    presentation.close_to_guests(current(), table_id, person(), form(Guests)["closed"])
    return done()


def signing_as(stored: StoredTable, sent: Json) -> int | None:
    """The one of their seats that the person speaks as, by an `Author`. A guest's name is kept."""
    own, asked = person().seats(stored.roster), stored.roster.seat_of(sent["player"])
    seat = asked if asked in own else next(iter(own), None)
    if seat is None and sent["name"]:
        must_be_allowed_to_write(stored.roster, person())
        name_guest(current(), person().token_hashes[0], sent["name"])
    return seat


def _add(stored: StoredTable, sent: Json, content: Json) -> Note:
    ctx, caller, seat = current(), person(), signing_as(stored, sent)
    seq, line = form(Question)["at"], sent["line"]
    return writing.add(
        ctx, stored, caller, seat, content | {"seq": seq, "position": line or None, "key": sent["key"]}
    )


def _content(stored: StoredTable, sent: Json) -> Json:
    shapes = sketched(sent["shapes"])
    scene = Scene.of(stored.history, None, stored.roster.names)
    spots = presenter_of(stored.table.game).spots(scene) if scene.view["state"] else {}
    if any(shape.spot not in spots or (shape.to or shape.spot) not in spots for shape in shapes):
        raise Malformed(N_("An arrow or a ring points at a place that is not on this board."))
    content: Json = Writing().load(
        {
            "text": sent["text"],
            "mark": sent["mark"] or None,
            "private": sent["private"],
            "question": sent["question"],
        }
    )
    return content | {
        "arrows": [(shape.spot, shape.to) for shape in shapes if shape.to],
        "rings": [shape.spot for shape in shapes if not shape.to],
    }
