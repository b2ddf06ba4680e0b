"""Downloading a game's record or report, and importing a record."""

from flask import Blueprint, Response, render_template, request

from events.refusal import N_
from service.problems import Malformed
from service.records import file_name, import_record, record_file, record_of
from service.records.importing import Unsound
from service.records.uploads import UPLOAD_BYTES, UPLOAD_MB, room_for_a_record, too_large, within_limit
from service.timeglas import current
from viewer.hypermedia import dialog, htmx
from viewer.language import gettext
from viewer.person import person
from viewer.report import TITLE_LENGTH, must_have_ended, report_file

pages = Blueprint("records", __name__)


@pages.app_template_global()
def server_key() -> str:
    return current().signer.public_key


@pages.get("/tables/<table_id>/record")
def download(table_id: str) -> Response:
    sitting = current().store.load(table_id)
    record = record_file(record_of(current(), sitting))
    return _attachment(record, "application/json", file_name(sitting, "json"))


@pages.get("/tables/<table_id>/report/options")
def offer_report(table_id: str) -> Response:
    sitting = current().store.load(table_id)
    must_have_ended(sitting)
    return dialog("report/form.html", sitting=sitting, longest=TITLE_LENGTH)


@pages.get("/tables/<table_id>/report")
def report(table_id: str) -> Response:
    sitting, asked = current().store.load(table_id), request.args
    # A misspelt wish to leave the names out must not publish them.
    if asked.get("names", "on") not in ("on", "off"):
        raise Malformed(N_("“names” is either “on” or “off”."))
    content = report_file(current(), sitting, asked.get("title", ""), asked.get("names") != "off")
    return _attachment(content, "text/html", file_name(sitting, "html"))


@pages.get("/library/import")
def offer_import() -> str:
    return _import_page(imported=None)


@pages.post("/library/import")
def take_in() -> str:
    with room_for_a_record():
        file = request.files.get("record")
    if not file:
        raise Malformed(N_("Choose a record file first."))
    try:
        imported = import_record(current(), within_limit(file.read()), person(), "listed" in request.form)
    except Unsound as unsound:
        raise Unsound(unsound.check, gettext) from None
    return render_template("records/imported.html", imported=imported) if htmx() else _import_page(imported)


def _import_page(imported: object) -> str:
    limit = {"megabytes": UPLOAD_MB, "bytes": UPLOAD_BYTES, "refusal": too_large()}
    return render_template("records/import.html", imported=imported, limit=limit)


def _attachment(content: bytes, mimetype: str, name: str) -> Response:
    response = Response(content, mimetype=mimetype)
    response.headers.set("Content-Disposition", "attachment", filename=name)
    return response
