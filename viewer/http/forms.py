"""Loads a page's form or query with a marshmallow schema, which may be one of the API's.

A browser sends only text, and nothing for a box that is not ticked. So a Boolean is whether its name was
sent, an Integer is digits or blank, a List is every value of its name, and a missing required text is blank.
"""

from functools import cache
from typing import Any

from flask import request
from marshmallow import Schema, ValidationError, fields
from werkzeug.datastructures import MultiDict

from events.canonical import Json
from events.errors import Malformed
from events.refusal import N_


def form(schema: type[Schema]) -> Json:
    return _loaded(_made(schema), request.form)


def query(schema: type[Schema]) -> Json:
    return _loaded(_made(schema), request.args)


def text(**options: Any) -> fields.String:
    """For text that whoever is given it checks."""
    return fields.String(required=True, **options)


def choice(choices: Any, refusal: str, **options: Any) -> fields.String:
    """`refusal` is a catalogue entry."""

    def check(word: str) -> None:
        if word not in choices:
            raise Malformed(refusal)

    return fields.String(validate=check, **options)


def whole_number(sent: str, name: str) -> int:
    if not _is_number(sent):
        raise Malformed(N_("%(field)s must be a whole number."), field=name)
    return int(sent)


class Hint(fields.Field[int | None]):
    """A number that only helps, such as a page's. Anything else is as if it had not been given."""

    def __init__(self, default: int | None = None) -> None:
        super().__init__(load_default=default)
        self._default = default

    def _deserialize(self, value: Any, attr: str | None, data: Any, **kwargs: Any) -> int | None:
        return int(value) if _is_number(value) else self._default


@cache
def _made(schema: type[Schema]) -> Schema:
    return schema()


def _is_number(sent: str) -> bool:
    return sent.isascii() and sent.isdecimal() and len(sent) < 16


def _loaded(schema: Schema, sent: MultiDict[str, str]) -> Json:
    values: Json = {}
    for name, field in schema.fields.items():
        key = field.data_key or name
        if isinstance(field, fields.Boolean):
            values[key] = key in sent
        elif isinstance(field, fields.List):
            values[key] = sent.getlist(key)
        elif isinstance(field, fields.Integer):
            if (digits := sent.get(key, "")) or field.required:
                values[key] = whole_number(digits, key)
        elif key in sent or field.required:
            values[key] = sent.get(key, "")
    try:
        loaded: Json = schema.load(values)
    except ValidationError as error:
        first, *_ = next(iter(error.messages_dict.values()))
        raise first if isinstance(first, Malformed) else Malformed.by(error) from None
    return loaded
