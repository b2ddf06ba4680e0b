"""Notes on a game's moves."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.review import presentation
from service.review.notes import note_store, writing
from service.review.notes.schemas import NewNote, Revision, Writing
from service.slices import in_slices

routes = blueprint("annotations", "Notes on moves")


class Byline(Schema):
    id = fields.String(required=True)
    seq = fields.Integer(required=True)
    version = fields.String(required=True)
    author = fields.String(required=True, allow_none=True)
    seat = fields.Integer(required=True, allow_none=True, metadata={"description": "If a player wrote it."})
    at = fields.Integer(required=True)
    edited_at = fields.Integer(required=True, allow_none=True)
    imported = fields.Boolean(required=True)
    can_edit = fields.Boolean(required=True)
    can_remove = fields.Boolean(required=True)


class Annotation(Writing, Byline):
    format = fields.String(metadata={"description": '"markdown". An older note has none, and is plain text.'})


class Guests(Schema):
    closed_to_guests = Switch(required=True)


class Annotations(Guests):
    annotations = fields.List(fields.Nested(Annotation), required=True)


@routes.get("/tables/<table_id>/annotations")
@at_table
@routes.response(200, Annotations)
def list_notes(visit: Visit) -> Response:
    """The caller's own notes and, once the game has ended, everyone's shared ones."""
    roster, notes = visit.stored.roster, note_store.visible(current(), visit.stored, visit.caller)
    shown = [note.shown_to(visit.caller, roster) for note in in_slices(notes)]
    return answer({"annotations": shown, "closed_to_guests": roster.closed_to_guests})


@routes.post("/tables/<table_id>/annotations")
@at_table
@routes.arguments(NewNote)
@routes.response(201, Annotation)
@limited(rates.NOTES)
def add_note(visit: Visit, new: Json) -> Response:
    """Writes a note on an event's move, with a seat's, the host's or a guest's token."""
    note = writing.add(current(), visit.stored, visit.caller, visit.seat, new)
    return answer(note.shown_to(visit.caller, visit.stored.roster), 201)


@routes.put("/tables/<table_id>/annotations/<note_id>")
@at_table
@routes.arguments(Revision)
@routes.response(200, Annotation)
@limited(rates.NOTES)
def edit_note(visit: Visit, revision: Json, note_id: str) -> Response:
    """The note's author changes the given fields."""
    note = writing.edit(current(), visit.stored, visit.caller, note_id, revision)
    return answer(note.shown_to(visit.caller, visit.stored.roster))


@routes.delete("/tables/<table_id>/annotations/<note_id>")
@at_table
@routes.response(204)
def remove_note(visit: Visit, note_id: str) -> Response:
    """Erases a note. Its author may, and the host if it is shared."""
    writing.remove(current(), visit.stored, visit.caller, note_id)
    return Response(status=204)


@routes.put("/tables/<table_id>/guests")
@at_table
@routes.arguments(Guests)
@routes.response(200, Guests)
def close_to_guests(visit: Visit, guests: Json) -> Response:
    """The host closes the table to guests' notes, or opens it again."""
    presentation.close_to_guests(current(), visit.stored.id, visit.caller, guests["closed_to_guests"])
    return answer(guests)
