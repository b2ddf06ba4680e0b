"""The shape of a view's `state`, for the OpenAPI document."""

from collections.abc import Collection
from typing import Any, get_args

from marshmallow import Schema, fields, validate

from events.fields import count, one_of
from events.mare_balticum.chart import GOODS, HARBOURS, SEA, SPACES, SPECIES, TOKEN_VALUES
from events.mare_balticum.state import Phase


def _by(names: Collection[str], value: fields.Field[Any], about: str, **options: Any) -> fields.Dict:
    metadata = {"description": f"{about} By: {', '.join(sorted(names))}."}
    return fields.Dict(one_of(names), value, required=True, metadata=metadata, **options)


class Captain(Schema):
    cutters = fields.List(one_of(SPACES), required=True)
    hold = fields.List(one_of(SPECIES), required=True)
    stored = count("Tiles in the warehouse.")
    warehouse = _by(GOODS, fields.Integer(), "How many of each good. Secret.", allow_none=True)
    markets = _by(
        SPECIES,
        fields.Integer(allow_none=True, validate=validate.Range(0, max(TOKEN_VALUES))),
        "The species that have this captain's token. Its value is secret.",
    )
    tax_paid = fields.Boolean(required=True)
    contract = fields.List(
        one_of(SPECIES),
        required=True,
        allow_none=True,
        validate=validate.Length(equal=2),
        metadata={"description": "Secret, and null without contracts."},
    )


class MareBalticumState(Schema):
    phase = one_of(get_args(Phase), required=True)
    round = count("0 while harbours are chosen.")
    active = count("In `company`, the seat whose turn has just ended. Null when over.", allow_none=True)
    actions_left = count("0 outside `actions`.")
    time_tiles = count("Drawn so far.")
    bag = count("Tiles in the bag.")
    sea = _by(SEA, fields.List(one_of(GOODS)), "The tiles on each sea space.")
    demand = _by(HARBOURS, fields.List(one_of(SPECIES)), "The species that each harbour takes.")
    captains = fields.List(fields.Nested(Captain), required=True)
