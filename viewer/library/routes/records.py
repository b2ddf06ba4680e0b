"""Taking a game elsewhere, and importing a record."""

from flask import Blueprint, Response, render_template, request, url_for

from events.errors import Malformed
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.process_pool import run_in_pool
from service.http.uploads import UPLOAD_BYTES, UPLOAD_MB, room_for_a_record, too_large, within_limit
from service.library.embedding import embed_code
from service.library.records import exported, import_record
from service.library.records.importing import Unsound
from service.review.analysis.whole_game import analysis_of
from viewer.http.forms import form
from viewer.http.person import person
from viewer.http.replies import dialog, htmx
from viewer.http.sharing import shared_link
from viewer.library.attachments import attachment
from viewer.library.report.material import must_have_ended
from viewer.library.report.options import TITLE_LENGTH
from viewer.render.language import gettext, language
from viewer.table.routes.lobby import Listing

pages = Blueprint("records", __name__)


@pages.app_template_global()
def server_key() -> str:
    return current().signer.public_key


@pages.get("/tables/<table_id>/record")
@limited(rates.AUDITS)
def download(table_id: str) -> Response:
    stored = current().store.load(table_id)
    return attachment(run_in_pool(current(), exported, table_id), stored, "json")


@pages.get("/tables/<table_id>/save")
def offer_saving(table_id: str) -> Response:
    must_have_ended(stored := current().store.load(table_id))
    return dialog("records/save.html", stored=stored, in_replay="in_replay" in request.args)


@pages.get("/tables/<table_id>/publish")
def offer_publishing(table_id: str) -> Response:
    must_have_ended(stored := current().store.load(table_id))
    return dialog("records/publish.html", stored=stored)


@pages.get("/tables/<table_id>/report/options")
def offer_report(table_id: str) -> Response:
    must_have_ended(stored := current().store.load(table_id))
    analysis = analysis_of(current(), stored)
    return dialog("report/form.html", stored=stored, longest=TITLE_LENGTH, analysis=analysis)


@pages.get("/tables/<table_id>/embed")
def offer_embedding(table_id: str) -> Response:
    ctx = current()
    stored = ctx.store.load(table_id)
    path = url_for("embed.show", code=embed_code(ctx, stored), language=language.get())
    is_closed = ctx.settings.has_passphrase
    return dialog("embed/dialog.html", stored=stored, path=path, link=shared_link(path), is_closed=is_closed)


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
    listed = form(Listing)["listed"]
    try:
        imported = run_in_pool(current(), import_record, within_limit(file.read()), person(), listed)
    except Unsound as unsound:
        raise Unsound(unsound.check, gettext) from None
    if htmx():
        return render_template("records/imported.html", imported=imported, person=person())
    return _import_page(imported)


def _import_page(imported: object) -> str:
    limit = {"megabytes": UPLOAD_MB, "bytes": UPLOAD_BYTES, "refusal": too_large()}
    return render_template("records/import.html", imported=imported, person=person(), limit=limit)
