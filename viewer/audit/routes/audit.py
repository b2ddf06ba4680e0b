"""A table's audit page. It is built from a fresh reading of the store, however damaged that is."""

import json
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template

from service.audit import checking, disputes
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.audit.disputes.findings import finding
from service.audit.disputes.step import Step
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.model.errors import Damaged
from service.play import refusal_log
from service.play.attestations import game_key
from viewer.audit.routes.disputes import as_reader
from viewer.audit.words import Tried, time_of_day
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.render.language import gettext
from viewer.table.lateness import Found
from viewer.table.tab import Tab

pages = Blueprint("audit", __name__)


@dataclass(frozen=True)
class Entry:
    """One step of the log."""

    first: int
    last: int
    at: int
    seat: int | None
    sentences: list[str]
    events: list[tuple[int, str, str, str]]
    """Each one's seq, type, data and hash."""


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
    return render_template(
        "audit/page.html",
        table_id=table_id,
        checks=checks,
        failure=report.failure and report.failure.to_json(public=public, translate=gettext),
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
    try:
        cases = disputes.cases(current(), stored)
    except Damaged:
        cases = []  # The checks tell of it.
    disclosed = {(one.seat, one.arrived, one.at): case.dispute.id for case in cases for one in case.refusals}
    return {
        "names": scene.names,
        "cases": [
            (case, Found.of(finding(step, case.refusals, scene.names, history.last.seq)))
            for case in cases
            for step in [Step.of(history, case.dispute.seq)]
        ],
        "refusals": [
            (Tried.of(stored, one, scene), disclosed.get((one.seat, one.arrived, one.at)))
            for one in reversed(refusal_log.visible(current(), stored, tab.seat))
        ],
        "entries": [_entry(scene, step[0].seq, step[-1].seq) for step in history.steps()],
        "limit": WORDS_LENGTH,
    }


def _entry(scene: Scene, first: int, last: int) -> Entry:
    events = scene.log[first - 1 : last]
    raw = [(one.seq, one.type, json.dumps(one.data, ensure_ascii=False), one.hash) for one in events]
    return Entry(first, last, events[0].at, events[0].seat, narrate(events, scene), raw)
