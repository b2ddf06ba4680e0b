"""Moves and undo."""

from flask import Response, g
from marshmallow import Schema, fields, post_load, validate

from events.canonical import Json
from events.fields import whole_number
from events.record.form import LATEST_TIME
from events.signing import PLAYER_KEY, player_key
from service.api.auth import Visit, seated
from service.api.routing import blueprint
from service.api.schemas import View, move_field
from service.http.answers import answer
from service.http.context import current
from service.http.limits import unlimited
from service.http.schemas import Prompted
from service.play import commands
from service.play.signed_moves import signing
from service.play.views import full_view

routes = blueprint("moves", "Playing")


class Signed(Schema):
    seq = whole_number(1, required=True, metadata={"description": "Of the view that the player acted on."})
    signature = fields.String(
        required=True,
        validate=validate.Regexp("^[0-9a-f]{128}$", error="128 hexadecimal digits, in lower case."),
        metadata={"description": "Ed25519, over `timeglas-move:TABLE:SEQ:HASH:SEAT:MOVE`."},
    )
    public_key = fields.String(
        load_default=None,
        validate=validate.Regexp(
            f"^({PLAYER_KEY}|[0-9a-f]{{64}})$",
            error="“ed25519:” and unpadded base64url, or 64 hexadecimal digits.",
        ),
        metadata={"description": "Of a further device. Without it, the key is the seat's nonce."},
    )

    @post_load
    def with_one_spelling(self, signed: Json, **_: object) -> Json:
        key = signed["public_key"]
        return signed | {"public_key": player_key(key)} if key and len(key) == 64 else signed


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
    signed = fields.Nested(Signed, load_default=None)


@routes.post("/tables/<table_id>/moves")
@seated
@routes.arguments(NewMove)
@routes.response(200, View)
@unlimited
def make_move(visit: Visit, new: Json) -> Response:
    """Makes a move, and answers once it is on disk."""
    move = commands.parsed(visit.stored, new["move"])
    ctx = current()
    signature = signing(ctx, **new["signed"]) if new["signed"] else None
    attempt = commands.Attempt(
        visit.player, move, new["prompt"], new["key"], g.arrived, new["clicked_at"], alongside=signature
    )
    stored, history = commands.make_move(ctx, visit.stored.id, visit.caller, attempt)
    view = full_view(ctx, stored, stored.roster.seat_of(attempt.player), history)
    return answer(view)


@routes.post("/tables/<table_id>/undo")
@seated
@routes.arguments(Prompted)
@routes.response(200, View)
def undo(visit: Visit, body: Json) -> Response:
    """Takes back the seat's last action, while `can_undo` is true."""
    stored = commands.undo(current(), visit.stored.id, visit.caller, visit.player, body["prompt"])
    return answer(full_view(current(), stored, stored.roster.seat_of(visit.player)))
