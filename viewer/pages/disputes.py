"""A dispute's page: its evidence, what the players say, and the ruling."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response, render_template, request

from events.refusal import N_
from service import audit, disputes
from service.attestations import Refused, Verdict
from service.disputes import raising, ruling
from service.disputes.stored import WORDS_LENGTH
from service.problems import Malformed
from service.timeglas import current
from service.views import history_at
from viewer.disputes import Evidence, evidence_of
from viewer.hypermedia import done, go_to, reply
from viewer.tab import Tab

pages = Blueprint("disputes", __name__)

DECISIONS: dict[str, tuple[Verdict, bool]] = {
    "uphold": ("upheld", False),
    "annul": ("upheld", True),
    "reject": ("rejected", False),
}


def as_reader(tab: Tab) -> Tab:
    """These addresses are passed round, so someone with one seat has it without asking."""
    return replace(tab, seat=tab.own_seats[0]) if tab.seat is None and len(tab.own_seats) == 1 else tab


@pages.get("/tables/<table_id>/disputes/new")
def new(table_id: str) -> str:
    """The evidence as a dispute would have it, so that a player can look before deciding."""
    tab = as_reader(Tab.at(table_id))
    sitting, seq, refusal = tab.sitting, request.args.get("seq", type=int), request.args.get("refusal")
    may_dispute = tab.seat is not None and bool(sitting.table.nonces)
    if may_dispute or refusal:
        seq, refusals = raising.grounds(current(), sitting, tab.caller, tab.player, seq, refusal)
    else:
        seq, refusals = seq or 0, []
    step = history_at(sitting, seq).last.step
    cases = disputes.cases(current(), sitting)
    return render_template(
        "disputes/new.html",
        tab=tab,
        evidence=_evidence(tab, seq, refusals),
        refusal=refusal,
        may_dispute=may_dispute,
        others=[case for case in cases if sitting.history.events[case.dispute.seq - 1].step == step],
        limit=WORDS_LENGTH,
    )


@pages.get("/tables/<table_id>/disputes")
def listed(table_id: str) -> Response:
    """The dispute about an event, or else the open one. Where there are several, the list of all."""
    tab, seq = Tab.at(table_id), request.args.get("seq", type=int)
    cases = disputes.cases(current(), tab.sitting)
    meant = [case for case in cases if (case.dispute.seq == seq if seq else not case.ruling)]
    if len(meant) == 1:
        return go_to(tab.link("disputes.show", dispute_id=meant[0].dispute.id))
    return go_to(tab.link("audit.show", _anchor="disputes"))


@pages.post("/tables/<table_id>/disputes")
def create(table_id: str) -> Response:
    tab, form = Tab.at(table_id), request.form
    about = form.get("seq", type=int), form.get("reason", ""), form.get("refusal")
    case = disputes.dispute(current(), table_id, tab.caller, tab.player, *about)
    return go_to(tab.link("disputes.show", dispute_id=case.dispute.id))


@pages.get("/tables/<table_id>/disputes/<dispute_id>")
def show(table_id: str, dispute_id: str) -> str:
    return render_template("disputes/page.html", **_context(as_reader(Tab.at(table_id)), dispute_id))


@pages.get("/tables/<table_id>/disputes/<dispute_id>/live")
def live(table_id: str, dispute_id: str) -> Response:
    tab = Tab.at(table_id)
    if request.args.get("revision") == _revision(tab):
        return reply("", 204)
    return reply(render_template("disputes/hearing.html", **_context(tab, dispute_id)))


@pages.post("/tables/<table_id>/disputes/<dispute_id>/statements")
def say(table_id: str, dispute_id: str) -> Response:
    tab = Tab.at(table_id)
    disputes.add_statement(
        current(), table_id, tab.caller, tab.player, dispute_id, request.form.get("text", "")
    )
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/words/<which>/erase")
def erase(table_id: str, dispute_id: str, which: str) -> Response:
    disputes.erase_words(current(), table_id, Tab.at(table_id).caller, dispute_id, which)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/ruling")
def rule(table_id: str, dispute_id: str) -> Response:
    form = request.form
    if form.get("decision") not in DECISIONS:
        raise Malformed(N_("Say whether the dispute is upheld or rejected."))
    verdict, annuls = DECISIONS[form["decision"]]
    caller = Tab.at(table_id).caller
    disputes.rule(current(), table_id, caller, dispute_id, verdict, form.get("reason", ""), annuls)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/consent")
def consent(table_id: str, dispute_id: str) -> Response:
    tab, form = Tab.at(table_id), request.form
    said = dispute_id, form.get("proposal", ""), form.get("agrees") == "yes"
    disputes.answer_proposal(current(), table_id, tab.caller, tab.player, *said)
    return done()


@pages.post("/tables/<table_id>/annulment")
def annul(table_id: str) -> Response:
    tab = Tab.at(table_id)
    case = disputes.annul(current(), table_id, tab.caller, request.form.get("reason", ""))
    return go_to(tab.link("disputes.show", dispute_id=case.dispute.id))


def _evidence(tab: Tab, seq: int, refusals: list[Refused]) -> Evidence:
    sitting, sound_until = tab.sitting, audit.examine(current(), tab.sitting.id).sound_until
    return evidence_of(sitting, seq, refusals, sitting.roster.names, tab.seat, sound_until)


def _revision(tab: Tab) -> str:
    """Every change of a dispute writes the roster, and the end of the game changes what can be ruled."""
    return f"{tab.sitting.revision}-{tab.sitting.table.status}"


def _context(tab: Tab, dispute_id: str) -> dict[str, Any]:
    sitting = tab.sitting
    case = disputes.find(current(), sitting, dispute_id)
    may_annul = sitting.table.has_ended and not sitting.roster.annulled
    return {
        "tab": tab,
        "case": case,
        "evidence": _evidence(tab, case.dispute.seq, list(case.refusals)),
        "revision": _revision(tab),
        "is_open": not case.ruling and not sitting.roster.imported,
        "decisions": {
            decision: ruling.must_agree(sitting, tab.caller, case.dispute, verdict, annuls)
            for decision, (verdict, annuls) in DECISIONS.items()
            if may_annul or not annuls
        },
        "limit": WORDS_LENGTH,
    }
