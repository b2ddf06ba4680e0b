"""A table's checks, and its log of refused moves."""

import msgspec
from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.fields import one_of
from events.record.cautions import KINDS
from service.api.auth import Visit, at_table, bearer, checked_caller
from service.api.routing import blueprint
from service.audit import checking
from service.audit.disputes.findings import Finding, of_refusal
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.play import refusal_log
from service.slices import in_slices

routes = blueprint("audit", "Checking a game")


class Check(Schema):
    name = fields.String(required=True)
    ok = fields.Boolean(required=True)
    checked = fields.Boolean(required=True, metadata={"description": "False if it could not be completed."})
    seq = fields.Integer(required=True, allow_none=True, metadata={"description": "The first bad event."})
    detail = fields.String(required=True)


class Caution(Schema):
    kind = one_of(KINDS, required=True)
    seat = fields.Integer(required=True, allow_none=True)
    seq = fields.Integer(required=True, metadata={"description": "Its first event, or the last before it."})


class Audit(Schema):
    ok = fields.Boolean(required=True)
    checks = fields.List(fields.Nested(Check), required=True)
    cautions = fields.List(fields.Nested(Caution), required=True)


class Found(Schema):
    kind = fields.String(required=True)
    ms = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "Arrival less deadline, where a timer decided."},
    )
    text = fields.String(required=True)
    details = fields.List(fields.String(), required=True)


class LoggedRefusal(Schema):
    id = fields.String(required=True, metadata={"description": "Give it as `refusal` to dispute it."})
    attestation = fields.Dict(required=True)
    finding = fields.Nested(Found, required=True)


class Refusals(Schema):
    refusals = fields.List(fields.Nested(LoggedRefusal), required=True)


def found(finding: Finding) -> Json:
    details = [str(detail) for detail in finding.details]
    return {"kind": finding.kind, "ms": finding.ms, "text": str(finding.headline), "details": details}


@routes.get("/tables/<table_id>/audit")
@routes.response(200, Audit)
@limited(rates.AUDITS)
def show_audit(table_id: str) -> Response:
    """Verifies the stored events. Until the game ends, the answer reveals no secret."""
    caller, examined = bearer(), checking.examine(current(), table_id)
    checked_caller(examined.roster, caller)
    return answer(examined.report.to_json(public=examined.keeps_secrets))


@routes.get("/tables/<table_id>/refusals")
@at_table
@routes.response(200, Refusals)
def list_refusals(visit: Visit) -> Response:
    """The caller's own refused moves; once the game has ended, everyone's."""
    history, names = visit.stored.history, visit.stored.roster.names
    logged = [
        {
            "id": refused.id,
            "attestation": msgspec.to_builtins(refused) | {"table": history.id},
            "finding": found(of_refusal(history, refused, names)),
        }
        for refused in in_slices(refusal_log.visible(current(), visit.stored, visit.seat))
    ]
    return answer({"refusals": logged})
