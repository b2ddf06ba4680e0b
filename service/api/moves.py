"""Moves and undo."""

from flask import Response, g
from marshmallow import Schema, fields, validate

from events.canonical import Json
from events.fields import whole_number
from events.record.form import LATEST_TIME
from service import play, refusals
from service.api.auth import Visit, seated
from service.api.routing import answer, blueprint
from service.api.schemas import View, move_field
from service.crowd import give_way
from service.timeglas import current
from service.views import full_view

routes = blueprint("moves", "Playing")


class Prompted(Schema):
    prompt = fields.String(required=True, metadata={"description": "From the seat's latest view."})


class NewMove(Prompted):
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


@routes.before_request
def note_arrival() -> None:
    g.arrived = refusals.arrival(current())


@routes.post("/tables/<table_id>/moves")
@seated
@routes.arguments(NewMove)
@routes.response(200, View)
def make_move(visit: Visit, new: Json) -> Response:
    """Makes a move, and answers once it is on disk."""
    move = play.parsed(visit.sitting, new["move"])
    attempt = play.Attempt(visit.player, move, new["prompt"], new["key"], g.arrived, new["clicked_at"])
    timeglas = current()
    give_way()
    sitting, history = play.make_move(timeglas, visit.sitting.id, visit.caller, attempt)
    view = full_view(timeglas, sitting, sitting.roster.seat_of(attempt.player), history)
    give_way()
    return answer(view)


@routes.post("/tables/<table_id>/undo")
@seated
@routes.arguments(Prompted)
@routes.response(200, View)
def undo(visit: Visit, body: Json) -> Response:
    """Takes back the seat's last action, while `can_undo` is true."""
    sitting = play.undo(current(), visit.sitting.id, visit.caller, visit.player, body["prompt"])
    return answer(full_view(current(), sitting, sitting.roster.seat_of(visit.player)))
