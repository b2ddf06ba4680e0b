"""The server itself, and its guests."""

from flask import Response
from marshmallow import Schema, fields

from events.canonical import Json
from events.people.caller import hash_token
from service.api.auth import for_anyone
from service.api.routing import blueprint
from service.api.schemas import Token, name_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model.ids import new_secret
from service.review.guests import name_guest
from service.version import VERSION

routes = blueprint("server", "The server and its guests")


class About(Schema):
    version = fields.String(required=True)
    public_key = fields.String(required=True)


class NewGuest(Schema):
    name = name_field(required=True)


@routes.get("/server")
@for_anyone
@routes.response(200, About)
def about() -> Response:
    """The version, and the key that signs receipts and records."""
    return answer({"version": VERSION, "public_key": current().signer.public_key})


@routes.post("/guests")
@for_anyone
@routes.arguments(NewGuest)
@routes.response(201, Token)
@limited(rates.GUESTS)
def add_guest(guest: Json) -> Response:
    """Creates a guest token, for notes and imports at any table. It grants no seat."""
    token = new_secret()
    name_guest(current(), hash_token(token), guest["name"])
    return answer({"token": token}, 201)


def health() -> Response:
    current().store.must_answer()
    return answer({"ok": True})
