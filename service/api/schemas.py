"""The shapes that several routes share. They validate requests, and make the OpenAPI document."""

from typing import Any

from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from marshmallow import Schema, fields, validate

from events.canonical import Json
from events.fields import one_of
from events.games import GAMES
from events.table.facts import BOT_LEVELS
from service.model.validation import NAME_LENGTH


def any_of(schemas: list[Schema], **options: Any) -> fields.Dict:
    """An object whose schema depends on the game: documented here, and checked once that is known."""
    plugin = MarshmallowPlugin()
    APISpec("", "", "3.1.0", [plugin])
    assert plugin.converter
    shapes: list[Json] = [plugin.converter.schema2jsonschema(schema) for schema in schemas]  # type: ignore[no-untyped-call]
    return fields.Dict(metadata={"anyOf": shapes}, **options)


def move_field(**options: Any) -> fields.Dict:
    return any_of([shape for game in GAMES.values() for shape in game.moves.shapes.values()], **options)


def options_field(**options: Any) -> fields.Dict:
    return any_of([game.options for game in GAMES.values()], **options)


def state_field() -> fields.Raw:
    shapes = [{"$ref": f"#/components/schemas/{game.view_schema.__name__}"} for game in GAMES.values()]
    about = "Null while the table is open. A secret is null to those who may not see it."
    metadata = {"anyOf": [*shapes, {"type": "null"}], "description": about}
    return fields.Raw(required=True, allow_none=True, metadata=metadata)


def name_field(**options: Any) -> fields.String:
    return fields.String(validate=validate.Length(1, NAME_LENGTH), **options)


def seats_field() -> fields.List[int]:
    return fields.List(fields.Integer(), required=True)


class PeopleHead(Schema):
    number = fields.Integer(required=True)
    hash = fields.String(required=True)
    at_end = fields.String(required=True)
    signature = fields.String(required=True)


class Receipt(Schema):
    table = fields.String(required=True)
    seq = fields.Integer(required=True)
    hash = fields.String(required=True)
    public_key = fields.String(required=True)
    signature = fields.String(required=True)
    people = fields.Nested(PeopleHead, metadata={"description": "The newest of the people's events."})


class Deadlines(Schema):
    hourglass = fields.Integer(required=True, allow_none=True)
    turn = fields.Integer(required=True, allow_none=True)


class Result(Schema):
    scores = fields.List(fields.Integer(), required=True)
    winners = seats_field()


class View(Schema):
    id = fields.String(required=True)
    game = one_of(GAMES, required=True)
    status = one_of(["open", "playing", "finished", "abandoned"], required=True)
    seq = fields.Integer(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    seats = fields.Integer(required=True, metadata={"description": "The most that may sit."})
    options = options_field(required=True)
    branch = fields.Boolean(required=True)
    names = fields.List(fields.String(), required=True)
    bots = fields.List(one_of(BOT_LEVELS, allow_none=True), required=True)
    resigned = seats_field()
    waiting_for = seats_field()
    prompt = fields.String(required=True, allow_none=True)
    legal = fields.List(move_field(), required=True)
    can_undo = fields.Boolean(required=True)
    state = state_field()
    now = fields.Integer(required=True)
    deadlines = fields.Nested(Deadlines, required=True)
    paused = fields.Boolean(required=True, metadata={"description": "While it is, no timer runs."})
    seed_commitment = fields.String(required=True)
    receipt = fields.Nested(Receipt, required=True, allow_none=True)
    result = fields.Nested(Result, required=True, allow_none=True)
    annulled = fields.Boolean(required=True, metadata={"description": "A ruling has set the result aside."})


class Event(Schema):
    seq = fields.Integer(required=True)
    step = fields.Integer(required=True)
    at = fields.Integer(required=True)
    type = fields.String(required=True)
    seat = fields.Integer(required=True, allow_none=True)
    data = fields.Dict(required=True)
    hash = fields.String(required=True)


class Token(Schema):
    token = fields.String(required=True)
