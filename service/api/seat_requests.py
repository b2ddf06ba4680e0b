"""Asking for a lost seat, and deciding about those who do."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from service.api.auth import Visit, at_table
from service.api.leaving import player_at
from service.api.routing import blueprint
from service.api.schemas import seats_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model import seating
from service.model.caller import hash_token, new_secret
from service.model.stored_table import StoredTable
from service.play import newcomers, seat_requests

routes = blueprint("seat_requests", "Getting a lost seat back")


class AboutASeat(Schema):
    id = fields.String(required=True)
    seat = fields.Integer(required=True)


class SeatRequest(AboutASeat):
    code = fields.String(required=True)
    needs = seats_field()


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
    """Asks for a seat whose token is lost. It needs no token."""
    ctx, token = current(), new_secret()
    request = seat_requests.ask(ctx, visit.stored.id, hash_token(token), player_at(visit, seat))
    return answer(_shown(visit.stored, request) | {"token": token}, 201)


@routes.get("/tables/<table_id>/seat-requests")
@at_table
@routes.response(200, SeatRequests)
def show(visit: Visit) -> Response:
    """The requests that wait, and the newcomers to its seat that the token could throw out."""
    return _listed(visit, visit.stored)


@routes.post("/tables/<table_id>/seat-requests/<request_id>/agreement")
@at_table
@routes.response(200, SeatRequests)
def agree(visit: Visit, request_id: str) -> Response:
    """The host's agreement grants it, and so does that of all the other people."""
    return _listed(visit, seat_requests.agree(current(), visit.stored.id, visit.caller, request_id))


@routes.delete("/tables/<table_id>/seat-requests/<request_id>")
@at_table
@routes.response(200, SeatRequests)
def refuse(visit: Visit, request_id: str) -> Response:
    """The host or any player can refuse it."""
    return _listed(visit, seat_requests.drop(current(), visit.stored.id, visit.caller, request_id))


@routes.put("/tables/<table_id>/newcomers/<newcomer_id>")
@at_table
@routes.response(200, SeatRequests)
def welcome(visit: Visit, newcomer_id: str) -> Response:
    """With a token that had the seat before: accepts the newcomer for good."""
    return _listed(visit, newcomers.welcome(current(), visit.stored.id, visit.caller, newcomer_id))


@routes.delete("/tables/<table_id>/newcomers/<newcomer_id>")
@at_table
@routes.response(200, SeatRequests)
def throw_out(visit: Visit, newcomer_id: str) -> Response:
    """With a token that had the seat before: throws the newcomer out."""
    return _listed(visit, newcomers.throw_out(current(), visit.stored.id, visit.caller, newcomer_id))


def _shown(stored: StoredTable, request: seating.SeatRequest) -> Json:
    seat, needs = stored.roster.seat_of(request.player), seat_requests.needs(stored, request)
    return {"id": request.id, "seat": seat, "code": request.code, "needs": needs}


def _listed(visit: Visit, stored: StoredTable) -> Response:
    roster, waiting = stored.roster, seat_requests.waiting(stored, current().clock.now())
    new = [{"id": n.id, "seat": roster.seat_of(n.player)} for n in newcomers.beside(roster, visit.caller)]
    return answer({"requests": [_shown(stored, request) for request in waiting], "newcomers": new})
