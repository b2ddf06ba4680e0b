"""Strict marshmallow fields and the schemas that every game builds on."""

from collections.abc import Collection, Mapping
from typing import Any

import msgspec
from marshmallow import Schema, ValidationError, fields, validate

from events.canonical import Json

LARGEST_NUMBER = 2**31 - 1
MOVES_REMEMBERED = 4096
LONG_TURN_SECONDS = 3600
"""With a turn clock of this length or more, people leave the table between their turns."""


def whole_number(least: int = 0, most: int = LARGEST_NUMBER, **options: Any) -> fields.Integer:
    return fields.Integer(strict=True, validate=validate.Range(least, most), **options)


def count(description: str, **options: Any) -> fields.Integer:
    """A number that a view always has."""
    metadata = {"description": description}
    return fields.Integer(required=True, validate=validate.Range(min=0), metadata=metadata, **options)


def one_of(choices: Collection[str], **options: Any) -> fields.String:
    return fields.String(validate=validate.OneOf(sorted(choices)), **options)


class Switch(fields.Boolean):
    """Only JSON's true and false: the stock field also takes 1 and "yes"."""

    def _deserialize(
        self, value: Any, attr: str | None, data: Mapping[str, Any] | None, **kwargs: Any
    ) -> bool:
        if not isinstance(value, bool):
            raise self.make_error("invalid")
        return value


class TableOptions(Schema):
    """The options of every table. A game adds its own."""

    turn_seconds = whole_number(1, 604_800, load_default=None)
    bot_pause_ms = whole_number(0, 5000, load_default=600)


class Moves:
    """All of one game's moves, told apart by `type`."""

    def __init__(self, kinds: Mapping[str, Mapping[str, fields.Field[Any]]]) -> None:
        self.shapes = {kind: _shape(kind, parts) for kind, parts in kinds.items()}
        self._parsed: dict[str, bytes] = {}

    def parse(self, move: object) -> Json:
        """The move as it is recorded, or a ValidationError. A game has few moves, so each is checked once."""
        if (parsed := self._parsed.get(spelling := repr(move))) is None:
            if len(self._parsed) >= MOVES_REMEMBERED:
                self._parsed.clear()
            parsed = self._parsed[spelling] = msgspec.json.encode(self._checked(move))
        recorded: Json = msgspec.json.decode(parsed)
        return recorded

    def _checked(self, move: object) -> Json:
        kind = move.get("type") if isinstance(move, dict) else None
        if not isinstance(move, dict) or not isinstance(kind, str) or kind not in self.shapes:
            raise ValidationError({"type": [f"Must be one of: {', '.join(self.shapes)}."]})
        parsed: Json = self.shapes[kind].load(move)
        return {name: sorted(value) if isinstance(value, list) else value for name, value in parsed.items()}


def _shape(kind: str, parts: Mapping[str, fields.Field[Any]]) -> Schema:
    parts = {"type": one_of([kind]), **parts}
    for part in parts.values():
        part.required = True
    return Schema.from_dict(parts, name=kind.title().replace("_", "") + "Move")()
