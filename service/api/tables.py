"""Creating a table, sitting down at it, and looking at it."""

from typing import Any

from flask import Response
from marshmallow import Schema, ValidationError, fields, validate, validates_schema

from events.canonical import Json
from events.chance import NONCE
from events.errors import Malformed
from events.facts import ALL, Eyes
from events.fields import Switch, one_of, whole_number
from events.games import GAMES
from events.people.caller import Caller
from events.people.facts import Joined
from events.people.lobby import add_bot, get_ready
from events.people.settings import rename
from events.people.state import Settings
from events.table.facts import BOT_LEVELS
from events.table.view import Log
from service.api.auth import Visit, at_table, for_anyone
from service.api.routing import blueprint
from service.api.schemas import Event, View, name_field, options_field
from service.http import rates
from service.http.answers import answer
from service.http.context import current
from service.http.limits import limited
from service.model.ids import new_secret
from service.model.validation import TITLE_LENGTH, table_name
from service.play import lobby, people
from service.play.views import allowed_eyes, full_view, history_at

PERSON_OR_BOT = 'Give "name" (and perhaps "nonce") for a person, or "bot" alone.'

routes = blueprint("tables", "Tables, seats, views and events")


class NewTable(Schema):
    game = one_of(GAMES, required=True)
    seats = whole_number(required=True)
    options = options_field(load_default=dict)
    listed = Switch(load_default=False)
    suggestions = Switch(load_default=False, metadata={"description": "Whether players may ask for a move."})
    name = fields.String(load_default="", validate=validate.Length(max=TITLE_LENGTH))


class TableName(Schema):
    name = fields.String(required=True, validate=validate.Length(max=TITLE_LENGTH))


class CreatedTable(Schema):
    id = fields.String(required=True)
    host_token = fields.String(required=True)
    seed_commitment = fields.String(required=True)


class NewSeat(Schema):
    name = name_field()
    nonce = fields.String(
        validate=validate.Regexp(
            NONCE.pattern.replace(r"\Z", "$"), error="At most 64 printable ASCII characters."
        )
    )
    bot = one_of(BOT_LEVELS)

    @validates_schema
    def person_or_bot(self, seat: Json, **kwargs: Any) -> None:
        if "bot" in seat and len(seat) > 1:
            raise ValidationError(PERSON_OR_BOT)


class TakenSeat(Schema):
    seat = fields.Integer(required=True)
    token = fields.String()


class Viewpoint(Schema):
    at = fields.Integer(load_default=None, metadata={"description": "The position after this event's step."})
    seat = fields.Integer(metadata={"description": "Through this seat's eyes."})
    face_up = fields.Boolean(
        load_default=False, metadata={"description": "With every secret, once it has ended."}
    )


class After(Schema):
    after = fields.Integer(load_default=0, validate=validate.Range(min=0))


class Events(Schema):
    events = fields.List(fields.Nested(Event), required=True)


@routes.post("/tables")
@for_anyone
@routes.arguments(NewTable)
@routes.response(201, CreatedTable)
@limited(rates.TABLES)
def create_table(new: Json) -> Response:
    """Opens a table, and commits to its seed."""
    token = new_secret()
    settings = Settings(listed=new["listed"], suggestions=new["suggestions"])
    about = GAMES[new["game"]], new["seats"], new["options"], settings, new["name"]
    stored = lobby.open_table(current(), Caller.holding(token), *about)
    return answer(
        {"id": stored.id, "host_token": token, "seed_commitment": stored.table.seed_commitment}, 201
    )


@routes.post("/tables/<table_id>/seats")
@at_table
@routes.arguments(NewSeat)
@routes.response(201, TakenSeat)
def take_seat(visit: Visit, new: Json) -> Response:
    """Takes the lowest free seat. With only `nonce`, takes the seat reserved for the caller's token.

    A bot needs the host's token. The game starts when the last seat is taken.
    """
    if "bot" in new:
        roster = people.act(current(), visit.stored.id, visit.caller, add_bot, new["bot"]).roster
        joined = next(entry.fact for entry in reversed(roster.entries) if isinstance(entry.fact, Joined))
        return answer({"seat": roster.seat_of(joined.member.id)}, 201)
    if visit.stored.roster.placement and (visit.seat is not None or "name" not in new):
        return _take_reserved(visit, new.get("nonce", ""))
    if "name" not in new:
        raise Malformed.by(ValidationError(PERSON_OR_BOT))
    token = new_secret()
    _, seat = lobby.take_seat(
        current(), visit.stored.id, Caller.holding(token), new["name"], new.get("nonce", "")
    )
    return answer({"seat": seat, "token": token}, 201)


def _take_reserved(visit: Visit, nonce: str) -> Response:
    """Sent again, even once the game has begun, it has the same answer."""
    player, roster = visit.player, visit.stored.roster
    if not any(each.id == player and each.nonce == nonce for each in roster.players):
        roster = people.act(current(), visit.stored.id, visit.caller, get_ready, {player: nonce}).roster
    return answer({"seat": roster.seat_of(player)}, 201)


@routes.get("/tables/<table_id>")
@at_table
@routes.arguments(Viewpoint, location="query")
@routes.response(200, View)
def show_table(visit: Visit, viewpoint: Json) -> Response:
    """The caller's view, now or in the past."""
    wanted: Eyes = ALL if viewpoint["face_up"] else viewpoint.get("seat", visit.seat)
    eyes = allowed_eyes(visit.stored, visit.caller, wanted)
    return answer(full_view(current(), visit.stored, eyes, history_at(visit.stored, viewpoint["at"])))


@routes.get("/tables/<table_id>/name")
@at_table
@routes.response(200, TableName)
def show_name(visit: Visit) -> Response:
    """The table's own name, or its tournament's."""
    return answer({"name": visit.stored.roster.name})


@routes.put("/tables/<table_id>/name")
@at_table
@routes.arguments(TableName)
@routes.response(200, TableName)
def name_table(visit: Visit, new: Json) -> Response:
    """The host names the table. An empty name removes it."""
    stored = people.act(current(), visit.stored.id, visit.caller, rename, table_name(new["name"]))
    return answer({"name": stored.roster.name})


@routes.get("/tables/<table_id>/events")
@at_table
@routes.arguments(After, location="query")
@routes.response(200, Events)
def list_events(visit: Visit, query: Json) -> Response:
    """The events after a `seq`. Until the game ends, a secret in them is null."""
    return answer({"events": Log(visit.stored.history, visit.seat)[query["after"] :]})
