"""Moves and undo."""

from flask import Response, g
from marshmallow import fields, validate

from events.canonical import Json
from events.fields import whole_number
from events.record.form import LATEST_TIME
from service.api.auth import Visit, seated
from service.api.routing import blueprint
from service.api.schemas import View, move_field
from service.api.signatures import Signable, signature_in
from service.http.answers import answer
from service.http.context import current
from service.http.limits import unlimited
from service.http.schemas import Prompted
from service.play import commands
from service.play.views import full_view

routes = blueprint("moves", "Playing")


class NewUndo(Prompted, Signable):
    pass


class NewMove(Prompted, Signable):
    move = move_field(required=True)
    key = fields.String(
        load_default=None,
        validate=validate.Length(1, 200),
        metadata={"description": "Makes the request safe to repeat."},
    )
    clicked_at = whole_number(
        most=LATEST_TIME,
        load_default=None,
        metadata={"description": "When the player decided, in server time. Kept as a claim with a refusal."},
    )


@routes.post("/tables/<table_id>/moves")
@seated
@routes.arguments(NewMove)
@routes.response(200, View)
@unlimited
def make_move(visit: Visit, new: Json) -> Response:
    """Makes a move, and answers once it is on disk."""
    move = commands.parsed(visit.stored, new["move"])
    ctx = current()
    signature = signature_in(new)
    attempt = commands.Attempt(
        visit.player, move, new["prompt"], new["key"], g.arrived, new["clicked_at"], alongside=signature
    )
    stored, history = commands.make_move(ctx, visit.stored.id, visit.caller, attempt)
    view = full_view(ctx, stored, stored.roster.seat_of(attempt.player), history)
    return answer(view)


@routes.post("/tables/<table_id>/undo")
@seated
@routes.arguments(NewUndo)
@routes.response(200, View)
def undo(visit: Visit, body: Json) -> Response:
    """Takes back the seat's last action, while `can_undo` is true."""
    stored = commands.undo(
        current(), visit.stored.id, visit.caller, visit.player, body["prompt"], signature_in(body)
    )
    return answer(full_view(current(), stored, stored.roster.seat_of(visit.player)))
