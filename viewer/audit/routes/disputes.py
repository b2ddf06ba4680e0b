"""A dispute's page: its evidence, what the players say, and the ruling."""

from dataclasses import replace
from typing import Any

from flask import Blueprint, Response
from marshmallow import Schema, fields

from events.refusal import N_
from service.audit import checking, disputes
from service.audit.authorship import Authorship
from service.audit.disputes import case_store, erasing, parties, precedents, raising
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.audit.disputes.step import Step
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import NewDispute, NewStatement, Reasoned
from service.play.attestations import Refused, Verdict
from service.play.views import history_at
from viewer.audit import Evidence, evidence_of
from viewer.audit.rendering import render_in_slices
from viewer.audit.words import title_of
from viewer.http.forms import Hint, choice, form, query, text
from viewer.http.replies import done, go_to, reply
from viewer.table.tab import Tab

pages = Blueprint("disputes", __name__)
pages.add_app_template_global(title_of, "dispute_title")

DECISIONS: dict[str, tuple[Verdict, bool]] = {
    "uphold": ("upheld", False),
    "annul": ("upheld", True),
    "reject": ("rejected", False),
}


class About(Schema):
    seq = Hint()
    refusal = fields.String(load_default=None)


class Shown(Schema):
    revision = text()


class Decision(Reasoned):
    decision = choice(DECISIONS, N_("Choose whether you uphold or reject the dispute."), required=True)


class Consent(Schema):
    proposal = text()
    agrees = text()


def as_reader(tab: Tab) -> Tab:
    """These addresses are passed round, so someone with one seat has it without asking."""
    return replace(tab, seat=tab.own_seats[0]) if tab.seat is None and len(tab.own_seats) == 1 else tab


@pages.get("/tables/<table_id>/disputes/new")
@limited(rates.AUDITS)
def new(table_id: str) -> str:
    """The evidence as a dispute would have it, so that a player can look before deciding."""
    tab = as_reader(Tab.at(table_id))
    stored, about = tab.stored, query(About)
    seq, refusal = about["seq"], about["refusal"]
    may_dispute = tab.seat is not None and bool(stored.table.nonces)
    if may_dispute or refusal:
        seq, refusals = raising.grounds(current(), stored, tab.caller, tab.player, seq, refusal)
    else:
        seq, refusals = seq or 0, []
    step = Step(stored.history, history_at(stored, seq).last.step)
    cases = disputes.cases(current(), stored)
    return render_in_slices(
        "disputes/new.html",
        tab=tab,
        evidence=_evidence(tab, seq, refusals),
        refusal=refusal,
        may_dispute=may_dispute,
        others=[case for case in cases if case.step.number == step.number],
        settled_by=precedents.precedent(cases, tab.seat, step, refusals) if may_dispute else None,
        limit=WORDS_LENGTH,
    )


@pages.get("/tables/<table_id>/disputes")
def listed(table_id: str) -> Response:
    """The dispute about an event, or else the open one. Where there are several, the list of all."""
    tab, seq = Tab.at(table_id), query(About)["seq"]
    cases = disputes.cases(current(), tab.stored)
    meant = [case for case in cases if (case.dispute.seq == seq if seq else not case.ruling)]
    if len(meant) == 1:
        return go_to(tab.link("disputes.show", dispute_id=meant[0].dispute.id))
    return go_to(tab.link("audit.show", _anchor="disputes"))


@pages.post("/tables/<table_id>/disputes")
@limited(rates.DISPUTES)
def create(table_id: str) -> Response:
    tab, new = Tab.at(table_id), form(NewDispute)
    about = new["seq"], new["reason"], new["refusal"]
    case = disputes.dispute(current(), table_id, tab.caller, tab.player, *about)
    return go_to(tab.link("disputes.show", dispute_id=case.dispute.id))


@pages.get("/tables/<table_id>/disputes/<dispute_id>")
@limited(rates.AUDITS)
def show(table_id: str, dispute_id: str) -> str:
    return render_in_slices("disputes/page.html", **_context(as_reader(Tab.at(table_id)), dispute_id))


@pages.get("/tables/<table_id>/disputes/<dispute_id>/live")
def live(table_id: str, dispute_id: str) -> Response:
    tab = Tab.at(table_id)
    if query(Shown)["revision"] == _revision(tab):
        return reply("", 204)
    return reply(render_in_slices("disputes/hearing.html", **_context(tab, dispute_id)))


@pages.post("/tables/<table_id>/disputes/<dispute_id>/statements")
@limited(rates.DISPUTES)
def say(table_id: str, dispute_id: str) -> Response:
    tab, said = Tab.at(table_id), form(NewStatement)["text"]
    disputes.add_statement(current(), table_id, tab.caller, tab.player, dispute_id, said, once=True)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/words/<which>/erase")
def erase(table_id: str, dispute_id: str, which: str) -> Response:
    disputes.erase_words(current(), table_id, Tab.at(table_id).caller, dispute_id, which)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/ruling")
@limited(rates.DISPUTES)
def rule(table_id: str, dispute_id: str) -> Response:
    said = form(Decision)
    verdict, annuls = DECISIONS[said["decision"]]
    caller = Tab.at(table_id).caller
    disputes.rule(current(), table_id, caller, dispute_id, verdict, said["reason"], annuls)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/consent")
def consent(table_id: str, dispute_id: str) -> Response:
    tab, sent = Tab.at(table_id), form(Consent)
    said = dispute_id, sent["proposal"], sent["agrees"] == "yes"
    disputes.answer_proposal(current(), table_id, tab.caller, tab.player, *said)
    return done()


@pages.post("/tables/<table_id>/annulment")
@limited(rates.DISPUTES)
def annul(table_id: str) -> Response:
    tab = Tab.at(table_id)
    case = disputes.annul(current(), table_id, tab.caller, form(Reasoned)["reason"])
    return go_to(tab.link("disputes.show", dispute_id=case.dispute.id))


def _evidence(tab: Tab, seq: int, refusals: list[Refused]) -> Evidence:
    stored, sound_until = tab.stored, checking.sound_until(current(), tab.stored.id)
    authorship = Authorship(current(), stored)
    return evidence_of(stored, seq, refusals, stored.roster.names, tab.seat, sound_until, authorship)


def _revision(tab: Tab) -> str:
    """Every change of a dispute writes the roster, and the end of the game changes what can be ruled."""
    return f"{tab.stored.roster_revision}-{tab.stored.table.status}"


def _context(tab: Tab, dispute_id: str) -> dict[str, Any]:
    stored = tab.stored
    known = disputes.cases(current(), stored)
    case = case_store.among(known, dispute_id)
    settled_by = precedents.settled_by(known, case)
    return {
        "tab": tab,
        "case": case,
        "evidence": _evidence(tab, case.dispute.seq, list(case.refusals)),
        "revision": _revision(tab),
        "is_open": not case.ruling and not stored.roster.imported,
        "related": precedents.related(known, case),
        "settled_by": settled_by,
        "erasable": erasing.erasable(stored.roster, tab.caller, case),
        "decisions": {
            decision: parties.must_agree(stored, tab.caller, case.dispute, *DECISIONS[decision])
            for decision in _fitting(tab, case)
            if not settled_by or settled_by.status == DECISIONS[decision][0]
        },
        "limit": WORDS_LENGTH,
    }


def _fitting(tab: Tab, case: disputes.Case) -> list[str]:
    may_annul = tab.stored.table.has_ended and not tab.stored.roster.annulled
    if case.asks_to_annul:
        return ["annul", "reject"] if may_annul else ["uphold"]
    return ["uphold", "annul", "reject"] if may_annul else ["uphold", "reject"]
