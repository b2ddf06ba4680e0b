"""A player's signature on a move, an undo, a hand-over or a resignation."""

from marshmallow import Schema, fields, post_load, validate

from events.canonical import Json
from events.fields import whole_number
from events.signing import PLAYER_KEY, player_key
from service.http.context import current
from service.play.signed_moves import Signing, signing


class Signed(Schema):
    seq = whole_number(1, required=True, metadata={"description": "Of the view that the player acted on."})
    signature = fields.String(
        required=True,
        validate=validate.Regexp("^[0-9a-f]{128}$", error="128 hexadecimal digits, in lower case."),
        metadata={"description": "Ed25519, over the text that docs/record.md gives."},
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


class Signable(Schema):
    may_be_absent = True
    signed = fields.Nested(Signed, load_default=None)


def signature_in(body: Json) -> Signing | None:
    return signing(current(), **body["signed"]) if body["signed"] else None
