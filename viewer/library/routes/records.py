"""Downloading a game's record or report, and importing a record."""

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema

from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.uploads import UPLOAD_BYTES, UPLOAD_MB, room_for_a_record, too_large, within_limit
from service.library.records import file_name, import_record, record_file, record_of
from service.library.records.importing import Unsound
from service.model.errors import Malformed
from viewer.http.forms import choice, form, query, text
from viewer.http.person import person
from viewer.http.replies import dialog, htmx
from viewer.library.report import TITLE_LENGTH, must_have_ended, report_file
from viewer.render.language import gettext
from viewer.table.routes.lobby import Listing

pages = Blueprint("records", __name__)


class ReportOptions(Schema):
    title = text()
    # A misspelt wish to leave the names out must not publish them.
    names = choice(("on", "off"), N_("“names” is either “on” or “off”."), load_default="on")


@pages.app_template_global()
def server_key() -> str:
    return current().signer.public_key


@pages.get("/tables/<table_id>/record")
@limited(rates.AUDITS)
def download(table_id: str) -> Response:
    stored = current().store.load(table_id)
    record = record_file(record_of(current(), stored))
    return _attachment(record, "application/json", file_name(stored, "json"))


@pages.get("/tables/<table_id>/report/options")
def offer_report(table_id: str) -> Response:
    stored = current().store.load(table_id)
    must_have_ended(stored)
    return dialog("report/form.html", stored=stored, longest=TITLE_LENGTH)


@pages.get("/tables/<table_id>/report")
@limited(rates.AUDITS)
def report(table_id: str) -> Response:
    stored, asked = current().store.load(table_id), query(ReportOptions)
    content = report_file(current(), stored, asked["title"], asked["names"] == "on")
    return _attachment(content, "text/html", file_name(stored, "html"))


@pages.get("/library/import")
def offer_import() -> str:
    return _import_page(imported=None)


@pages.post("/library/import")
@limited(rates.IMPORTS, rates.TABLES)
def take_in() -> str:
    with room_for_a_record():
        file = request.files.get("record")
    if not file:
        raise Malformed(N_("Choose a record file first."))
    try:
        imported = import_record(current(), within_limit(file.read()), person(), form(Listing)["listed"])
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
