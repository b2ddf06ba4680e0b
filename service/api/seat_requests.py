"""Asking for a lost seat, and deciding about those who do."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.people import devices as rules
from events.people.caller import Caller
from events.people.draft import Draft
from events.people.roster import Request
from service.api.auth import Visit, at_table
from service.api.leaving import player_at
from service.api.routing import blueprint
from service.api.schemas import seats_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model.ids import new_secret
from service.model.stored_table import StoredTable
from service.play import devices

routes = blueprint("seat_requests", "Getting a lost seat back")


class AboutASeat(Schema):
    id = fields.String(required=True)
    seat = fields.Integer(required=True)


class SeatRequest(AboutASeat):
    code = fields.String(required=True)
    needs = seats_field()
    passes_at = fields.Integer(
        required=True,
        allow_none=True,
        metadata={"description": "When the waiting period ends, if enough agree."},
    )


class MadeSeatRequest(SeatRequest):
    token = fields.String(required=True, metadata={"description": "Opens the seat once it is granted."})


class SeatRequests(Schema):
    requests = fields.List(fields.Nested(SeatRequest), required=True)
    newcomers = fields.List(fields.Nested(AboutASeat), required=True)


@routes.post("/tables/<table_id>/seats/<int:seat>/requests")
@at_table
@routes.response(201, MadeSeatRequest)
@limited(rates.GUESTS)
def ask(visit: Visit, seat: int) -> Response:
    """Asks for a seat whose token is lost. It needs no token. In a tournament it covers every round."""
    ctx, asker = current(), Caller.holding(token := new_secret())
    home, request = devices.ask(ctx, visit.stored, asker, player_at(visit, seat))
    return answer(_shown(visit.stored, devices.draft_at(ctx, home, asker), request) | {"token": token}, 201)


@routes.get("/tables/<table_id>/seat-requests")
@at_table
@routes.response(200, SeatRequests)
def show(visit: Visit) -> Response:
    """Open requests, and the new devices that the caller can accept or remove."""
    return _listed(visit)


@routes.post("/tables/<table_id>/seat-requests/<request_id>/agreement")
@at_table
@routes.response(200, SeatRequests)
def agree(visit: Visit, request_id: str) -> Response:
    """[Votes for a request](playing.md#getting-back-in). The operator's token grants it at once."""
    devices.answer(current(), visit.stored, visit.caller, request_id, agrees=True)
    return _listed(visit)


@routes.delete("/tables/<table_id>/seat-requests/<request_id>")
@at_table
@routes.response(200, SeatRequests)
def refuse(visit: Visit, request_id: str) -> Response:
    """Refuses a request. The seat's own refusal is final; another player's is a vote."""
    devices.answer(current(), visit.stored, visit.caller, request_id, agrees=False)
    return _listed(visit)


@routes.put("/tables/<table_id>/newcomers/<newcomer_id>")
@at_table
@routes.response(200, SeatRequests)
def welcome(visit: Visit, newcomer_id: str) -> Response:
    """An earlier token of the seat accepts a device that others let in."""
    devices.judge(current(), visit.stored, visit.caller, newcomer_id, "accept")
    return _listed(visit)


@routes.delete("/tables/<table_id>/newcomers/<newcomer_id>")
@at_table
@routes.response(200, SeatRequests)
def throw_out(visit: Visit, newcomer_id: str) -> Response:
    """An earlier token of the seat removes a device that others let in."""
    devices.judge(current(), visit.stored, visit.caller, newcomer_id, "remove")
    return _listed(visit)


def _shown(stored: StoredTable, draft: Draft, request: Request) -> Json:
    seat, needs = (
        stored.roster.seat_of(request.members[0]),
        stored.roster.seats_of(rules.awaited(draft, request)),
    )
    proposal = draft.people.proposals.get(request.id)
    passes_at = proposal and rules.passes_at(draft, proposal)
    return {"id": request.id, "seat": seat, "code": request.code, "needs": needs, "passes_at": passes_at}


def _listed(visit: Visit) -> Response:
    ctx = current()
    stored = ctx.store.load(visit.stored.id)
    drafts = [devices.draft_at(ctx, place, visit.caller) for place in devices.places(ctx, stored)]
    requests = [_shown(stored, draft, one) for draft in drafts for one in draft.roster.waiting(draft.now)]
    newcomers = [
        {"id": admission, "seat": stored.roster.seat_of(members[0].id)}
        for admission, members in rules.newcomers(drafts[-1]).items()
    ]
    # A host without a seat gets back in by the pages.
    listed = {"requests": requests, "newcomers": newcomers}
    return answer({name: [one for one in found if one["seat"] is not None] for name, found in listed.items()})
