"""A table's audit page. It is built from a fresh reading of the store, however damaged that is."""

import json
from dataclasses import dataclass
from typing import Any

from flask import Blueprint, render_template

from service import audit, disputes, refusals
from service.attestations import game_key
from service.disputes.findings import finding
from service.disputes.step import Step
from service.disputes.stored import WORDS_LENGTH
from service.problems import Damaged
from service.timeglas import current
from viewer.disputes.words import Found, Tried, time_of_day
from viewer.language import gettext
from viewer.narration import narrate
from viewer.pages.disputes import as_reader
from viewer.scene import Scene
from viewer.tab import Tab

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
def show(table_id: str) -> str:
    examined = audit.examine(current(), table_id)
    report, public = examined.report, examined.keeps_secrets
    checks = [
        check.to_json(public=public, translate=gettext) | {"title": gettext(check.title)}
        for check in report.checks
    ]
    tab = examined.sitting and as_reader(Tab.of(examined.sitting))
    return render_template(
        "audit/page.html",
        table_id=table_id,
        checks=checks,
        failure=report.failure and report.failure.to_json(public=public, translate=gettext),
        sound_until=examined.sound_until,
        stored=examined.entries,
        public_key=game_key(current(), examined.roster.signed_by),
        tab=tab,
        time_of_day=time_of_day,
        **(_readable(tab) if tab else {}),
    )


def _readable(tab: Tab) -> dict[str, Any]:
    sitting, history = tab.sitting, tab.sitting.history
    scene = Scene.of(history, tab.seat, sitting.roster.names)
    try:
        cases = disputes.cases(current(), sitting)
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
            (Tried.of(sitting, one, scene), disclosed.get((one.seat, one.arrived, one.at)))
            for one in reversed(refusals.visible(current(), sitting, tab.seat))
        ],
        "entries": [_entry(scene, step[0].seq, step[-1].seq) for step in history.steps()],
        "limit": WORDS_LENGTH,
    }


def _entry(scene: Scene, first: int, last: int) -> Entry:
    events = scene.log[first - 1 : last]
    raw = [(one.seq, one.type, json.dumps(one.data, ensure_ascii=False), one.hash) for one in events]
    return Entry(first, last, events[0].at, events[0].seat, narrate(events, scene), raw)
