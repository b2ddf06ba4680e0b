"""Downloading a game's record, and importing one."""

from flask import Blueprint, Response

from service.records import file_name, record_file, record_of
from service.timeglas import current

pages = Blueprint("records", __name__)


@pages.get("/tables/<table_id>/record")
def download(table_id: str) -> Response:
    sitting = current().store.load(table_id)
    response = Response(record_file(record_of(current(), sitting)), mimetype="application/json")
    response.headers.set("Content-Disposition", "attachment", filename=file_name(sitting, "json"))
    return response
