"""Exporting and importing records."""

from flask import Response

from events.record.reading import RecordSchema
from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.records import record_file, record_of
from service.timeglas import current

routes = blueprint("records", "Records of ended games")


@routes.get("/tables/<table_id>/record")
@at_table
@routes.response(200, RecordSchema)
def export_record(visit: Visit) -> Response:
    """The record, with its shared notes and its disputes. 403 until the game ends."""
    return Response(record_file(record_of(current(), visit.sitting)), mimetype="application/json")
