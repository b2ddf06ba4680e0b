"""Disputes, statements, rulings and annulment."""

from collections.abc import Sequence

import msgspec
from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import Switch, one_of
from events.people import disputes as rules
from events.people.decide import Command
from events.record.signatures import VERDICTS
from service.api.audit import Found, found
from service.api.auth import Visit, at_table, seated
from service.api.authorship import MadeBy
from service.api.routing import blueprint
from service.audit import checking, disputes
from service.audit.authorship import Authorship
from service.audit.disputes.dispute_types import checked_words
from service.audit.disputes.exchange import Proposal, RecordedDispute, recorded
from service.audit.disputes.findings import finding
from service.audit.disputes.timeline import timeline
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import NewDispute, NewStatement, Reasoned
from service.model.stored_table import StoredTable
from service.play import people
from service.slices import in_slices

routes = blueprint("disputes", "Disputes and rulings")


class NewRuling(Reasoned):
    verdict = one_of(VERDICTS, required=True)
    annuls = Switch(load_default=False)


class Consent(Schema):
    proposal = fields.String(required=True)
    agrees = Switch(required=True)


class Moment(Schema):
    at = fields.Integer(required=True)
    kind = fields.String(required=True)
    text = fields.String(required=True)


class Dispute(RecordedDispute):
    status = one_of(["open", *VERDICTS], required=True)
    annuls = fields.Boolean(required=True)
    whole = fields.Boolean(
        required=True, metadata={"description": "False if its evidence was tampered with."}
    )
    finding = fields.Nested(Found, required=True)
    made_by = fields.Nested(MadeBy, required=True, allow_none=True)
    timeline = fields.List(fields.Nested(Moment), required=True)
    proposal = fields.Nested(Proposal, required=True, allow_none=True)


class Disputes(Schema):
    disputes = fields.List(fields.Nested(Dispute), required=True)


@routes.get("/tables/<table_id>/disputes")
@at_table
@routes.response(200, Disputes)
@limited(rates.AUDITS)
def list_disputes(visit: Visit) -> Response:
    """All of a table's disputes, oldest first."""
    return answer({"disputes": _shown(visit.stored, disputes.cases(current(), visit.stored))})


@routes.post("/tables/<table_id>/disputes")
@seated
@routes.arguments(NewDispute)
@routes.response(201, Dispute)
@limited(rates.DISPUTES)
def raise_dispute(visit: Visit, new: Json) -> Response:
    """Disputes an event or a refused move. Disputing your own timeout discloses your refused attempts."""
    about = new["seq"], new["reason"], new["refusal"]
    return _one(visit, disputes.dispute(current(), visit.stored.id, visit.caller, visit.player, *about), 201)


@routes.post("/tables/<table_id>/disputes/<dispute_id>/statements")
@at_table
@routes.arguments(NewStatement)
@routes.response(201, Dispute)
@limited(rates.DISPUTES)
def add_statement(visit: Visit, new: Json, dispute_id: str) -> Response:
    """Adds a player's or the host's statement to an open dispute."""
    player = None if visit.seat is None else visit.player
    text = checked_words(new["text"])
    return _after(visit, dispute_id, lambda draft: rules.add_statement(draft, player, dispute_id, text), 201)


@routes.delete("/tables/<table_id>/disputes/<dispute_id>/words/<which>")
@at_table
@routes.response(200, Dispute)
def erase_words(visit: Visit, dispute_id: str, which: str) -> Response:
    """Erases `reason`, `ruling` or the statement or proposal with that id.

    For their author, or for whoever rules and does not play. A host cannot erase the operator's.
    """
    return _after(visit, dispute_id, lambda draft: rules.erase_words(draft, dispute_id, which))


@routes.post("/tables/<table_id>/disputes/<dispute_id>/ruling")
@at_table
@routes.arguments(NewRuling)
@routes.response(200, Dispute)
@limited(rates.DISPUTES)
def rule(visit: Visit, new: Json, dispute_id: str) -> Response:
    """The host or the operator rules. A ruling in their own favour is a `proposal` until all agree.

    It is refused if it would overturn an earlier ruling on the same complaint.
    """
    ruling = new["verdict"], checked_words(new["reason"]), new["annuls"]
    return _after(visit, dispute_id, lambda draft: rules.rule(draft, dispute_id, *ruling))


@routes.post("/tables/<table_id>/disputes/<dispute_id>/consent")
@seated
@routes.arguments(Consent)
@routes.response(200, Dispute)
def consent(visit: Visit, body: Json, dispute_id: str) -> Response:
    """Agrees or objects to a proposed ruling."""
    said = dispute_id, body["proposal"], body["agrees"]
    return _after(visit, dispute_id, lambda draft: rules.consent(draft, visit.player, *said))


@routes.post("/tables/<table_id>/annulment")
@at_table
@routes.arguments(Reasoned)
@routes.response(201, Dispute)
@limited(rates.DISPUTES)
def annul(visit: Visit, body: Json) -> Response:
    """The host annuls an ended game. This raises a dispute, and rules on it."""
    return _one(visit, disputes.annul(current(), visit.stored.id, visit.caller, body["reason"]), 201)


def _after(visit: Visit, dispute_id: str, command: Command, status: int = 200) -> Response:
    stored = people.act(current(), visit.stored.id, visit.caller, command)
    return _one(visit, disputes.find(current(), stored, dispute_id), status)


def _one(visit: Visit, case: disputes.Case, status: int = 200) -> Response:
    return answer(_shown(current().store.load(visit.stored.id), [case])[0], status)


def _shown(stored: StoredTable, cases: Sequence[disputes.Case]) -> list[Json]:
    names, shown, authorship = stored.roster.names, [], Authorship(current(), stored)
    sound_until = checking.sound_until(current(), stored.id) if cases else 0
    for case in in_slices(cases):
        step, proposal = case.step, case.dispute.proposal
        moments = timeline(step, case.refusals, names)
        made = None if step.only_precedes(case.refusals) else authorship.of(case.dispute.seq)
        derived = {
            "status": case.status,
            "annuls": case.annuls,
            "whole": case.is_whole,
            "finding": found(finding(step, case.refusals, names, sound_until)),
            "made_by": made and MadeBy().dump(made),
            "timeline": [{"at": one.at, "kind": one.kind, "text": str(one.words)} for one in moments],
            "proposal": proposal and msgspec.to_builtins(proposal) | {"reason": case.dispute.ruling_reason},
        }
        shown.append(recorded(case.dispute) | derived)
    return shown
