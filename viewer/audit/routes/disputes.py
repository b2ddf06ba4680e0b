"""A dispute's page: its evidence, what the players say, and the ruling."""

from dataclasses import replace

import msgspec
from flask import Blueprint, Response
from marshmallow import Schema, fields

from events.people import disputes as rules
from events.refusal import N_
from service.audit import disputes
from service.audit.disputes import case_store, raising
from service.audit.disputes.dispute_types import WORDS_LENGTH, checked_words
from service.audit.disputes.step import Step
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import NewDispute, NewStatement, Reasoned
from service.play import people
from service.play.views import history_at
from viewer.audit.hearing import DECISIONS, Hearing, evidence_for, hearing, hearing_context, settled_by
from viewer.audit.words import title_of
from viewer.http.forms import Hint, choice, form, query, text
from viewer.http.replies import done, go_to
from viewer.live.part import for_page
from viewer.render.long_pages import render_in_slices
from viewer.table.tab import Tab

pages = Blueprint("disputes", __name__)
pages.add_app_template_global(title_of, "dispute_title")


class About(Schema):
    seq = Hint()
    refusal = fields.String(load_default=None)


class Decision(Reasoned):
    decision = choice(DECISIONS, N_("Choose whether you uphold or reject the dispute."), required=True)


class Consent(Schema):
    proposal = text()
    agrees = text()


def as_reader(tab: Tab) -> Tab:
    """People share these addresses, which name no seat. So a reader with just one seat is given it."""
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
    complaint = msgspec.structs.replace(case_store.about(step, refusals, "", seq, 0), seat=tab.seat)
    return render_in_slices(
        "disputes/new.html",
        tab=tab,
        evidence=evidence_for(tab, seq, refusals),
        refusal=refusal,
        may_dispute=may_dispute,
        others=[case for case in cases if case.step.number == step.number],
        settled_by=settled_by(tab, cases, complaint) if may_dispute else None,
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
    tab = as_reader(Tab.at(table_id))
    context = hearing_context(tab, dispute_id)
    live = for_page(Hearing.name, lambda: hearing(tab, lambda: context))
    return render_in_slices("disputes/page.html", **context, live=live)


@pages.post("/tables/<table_id>/disputes/<dispute_id>/statements")
@limited(rates.DISPUTES)
def say(table_id: str, dispute_id: str) -> Response:
    tab, said = Tab.at(table_id), form(NewStatement)["text"]
    people.act(
        current(),
        table_id,
        tab.caller,
        rules.add_statement,
        tab.player,
        dispute_id,
        checked_words(said),
        once=True,
    )
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/words/<which>/erase")
def erase(table_id: str, dispute_id: str, which: str) -> Response:
    people.act(current(), table_id, Tab.at(table_id).caller, rules.erase_words, dispute_id, which)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/ruling")
@limited(rates.DISPUTES)
def rule(table_id: str, dispute_id: str) -> Response:
    said = form(Decision)
    verdict, annuls = DECISIONS[said["decision"]]
    caller, reason = Tab.at(table_id).caller, checked_words(said["reason"])
    people.act(current(), table_id, caller, rules.rule, dispute_id, verdict, reason, annuls)
    return done()


@pages.post("/tables/<table_id>/disputes/<dispute_id>/consent")
def consent(table_id: str, dispute_id: str) -> Response:
    tab, sent = Tab.at(table_id), form(Consent)
    said = dispute_id, sent["proposal"], sent["agrees"] == "yes"
    people.act(current(), table_id, tab.caller, rules.consent, tab.player, *said)
    return done()


@pages.post("/tables/<table_id>/annulment")
@limited(rates.DISPUTES)
def annul(table_id: str) -> Response:
    tab = Tab.at(table_id)
    case = disputes.annul(current(), table_id, tab.caller, form(Reasoned)["reason"])
    return go_to(tab.link("disputes.show", dispute_id=case.dispute.id))
