"""A table's audit page. It is built from a fresh reading of the store, however damaged that is."""

from typing import Any

from flask import Blueprint
from marshmallow import Schema, fields

from events.errors import Damaged
from events.people.disputes import question_of_annulment
from events.record.report import Wording
from service.audit import checking, disputes
from service.audit.cautions import cautions_of
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.audit.disputes.findings import finding
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.stored_table import StoredTable
from service.play import refusal_log
from service.play.attestations import game_key
from service.slices import in_slices
from viewer.audit import event_list
from viewer.audit.routes.disputes import as_reader
from viewer.audit.words import WordedAttempt, time_of_day
from viewer.games.scene import Scene
from viewer.http.forms import Hint, query
from viewer.render.language import gettext
from viewer.render.long_pages import render_in_slices
from viewer.table.lateness import WordedFinding
from viewer.table.tab import Tab

pages = Blueprint("audit", __name__)


SEARCH_LENGTH = 100


@pages.app_template_global()
def in_words(wording: Wording) -> str:
    return wording.text(gettext)


@pages.app_template_global()
def things_to_know(stored: StoredTable) -> list[str]:
    return [in_words(caution.words) for caution in cautions_of(current(), stored)]


class Looked(Schema):
    q = fields.String(load_default="")
    page = Hint()


@pages.get("/tables/<table_id>/audit")
@limited(rates.AUDITS)
def show(table_id: str) -> str:
    examined = checking.examine(current(), table_id)
    report, public = examined.report, examined.keeps_secrets
    checks = [
        check.to_json(public=public, translate=gettext) | {"title": gettext(check.title)}
        for check in report.checks
    ]
    tab = examined.stored and as_reader(Tab.of(examined.stored))
    return render_in_slices(
        "audit/page.html",
        table_id=table_id,
        checks=checks,
        failure=report.failure and report.failure.to_json(public=public, translate=gettext),
        cautions=[in_words(caution.words) for caution in report.cautions],
        sound_until=examined.sound_until,
        stored_events=examined.entries,
        public_key=game_key(current(), examined.roster.signed_by),
        tab=tab,
        time_of_day=time_of_day,
        **(_readable(tab) if tab else {}),
    )


def _readable(tab: Tab) -> dict[str, Any]:
    stored, history = tab.stored, tab.stored.history
    scene = Scene.of(history, tab.seat, stored.roster.names)
    looked = query(Looked)
    search = looked["q"][:SEARCH_LENGTH]
    try:
        cases = disputes.cases(current(), stored)
    except Damaged:
        cases = []  # The checks report it.
    asked = question_of_annulment(stored.roster.people)
    disclosed = {(one.seat, one.arrived, one.at): case.dispute.id for case in cases for one in case.refusals}
    return {
        "names": scene.names,
        "cases": [
            (case, WordedFinding.of(finding(case.step, case.refusals, scene.names, history.last.seq)))
            for case in in_slices(cases)
        ],
        "refusals": [
            (WordedAttempt.of(stored, one, scene), disclosed.get((one.seat, one.arrived, one.at)))
            for one in in_slices(reversed(refusal_log.visible(current(), stored, tab.seat)))
        ],
        "annulment": next((case for case in cases if asked and case.dispute.id == asked.id), None),
        "log": event_list.page_of(history, scene, search, looked["page"] or 1),
        "log_is_open": bool(search or looked["page"]),
        "search": search,
        "search_length": SEARCH_LENGTH,
        "limit": WORDS_LENGTH,
    }
