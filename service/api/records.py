"""Exporting and importing records."""

from flask import Response, request
from marshmallow import Schema, fields

from events.canonical import Json
from events.errors import Unauthorized
from events.record.reading import RecordSchema
from events.refusal import N_
from service.api.auth import Visit, at_table, bearer
from service.api.routing import ErrorAnswer, blueprint
from service.http import rates
from service.http.answers import answer
from service.http.bodies import body_of
from service.http.context import current
from service.http.limits import limited
from service.http.process_pool import run_in_pool
from service.http.uploads import UPLOAD_MB, room_for_a_record, within_limit
from service.library.records import exported, import_record
from service.review.guests import guest_name

routes = blueprint("records", "Records of ended games")


class ImportOptions(Schema):
    listed = fields.Boolean(load_default=False, metadata={"description": "List it, if it is new or yours."})


class ImportedGame(Schema):
    id = fields.String(required=True)
    notes_added = fields.Integer(required=True)
    notes_refused = fields.Boolean(
        required=True, metadata={"description": "The game lacks some notes, but is closed to guests."}
    )
    # The rest are left out while they are 0 or false.
    variations_added = fields.Integer()
    corrected = fields.Integer(
        metadata={"description": "Notes and variations that now read as in the record."}
    )
    uncorrected = fields.Integer(metadata={"description": "Those that read otherwise here, and stay so."})
    rulings_added = fields.Integer()
    newly_listed = fields.Boolean()
    listing_refused = fields.Boolean(metadata={"description": "Only the game's host here can list it."})


@routes.get("/tables/<table_id>/record")
@at_table
@routes.response(200, RecordSchema)
@limited(rates.AUDITS)
def export_record(visit: Visit) -> Response:
    """The record, with its shared notes, variations and disputes. 403 until the game ends."""
    return Response(run_in_pool(current(), exported, visit.stored.id), mimetype="application/json")


@routes.post("/records")
@routes.doc(
    requestBody={
        "required": True,
        "description": f"At most {UPLOAD_MB} MB.",
        "content": {"application/json": {"schema": RecordSchema}},
    }
)
@routes.arguments(ImportOptions, location="query")
@routes.response(201, ImportedGame)
@routes.alt_response(200, schema=ImportedGame, description="This server has the game already.", success=True)
@routes.alt_response(422, schema=ErrorAnswer, description="The record fails a check.")
@limited(rates.IMPORTS, rates.TABLES)
def add_record(options: Json) -> Response:
    """Verifies and imports a record, with a guest's token. If the game is new, the guest is its host."""
    importer = bearer()
    if not importer.token_hashes or guest_name(current(), importer.token_hashes[0]) is None:
        raise Unauthorized(N_("That needs a guest's token."))
    with room_for_a_record():
        raw = within_limit(body_of(request))
    done = run_in_pool(current(), import_record, raw, importer, options["listed"])
    outcome = {"id": done.game.id, "notes_added": done.notes_added, "notes_refused": done.notes_refused}
    more = (name for name, field in ImportedGame().fields.items() if not field.required)
    outcome |= {name: getattr(done, name) for name in more if getattr(done, name)}
    return answer(outcome, 201 if done.is_new else 200)
