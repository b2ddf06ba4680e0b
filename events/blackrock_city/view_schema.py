"""The shape of a view's `state`, for the OpenAPI document."""

from typing import get_args

from marshmallow import Schema, fields

from events.blackrock_city.state import Stance
from events.blackrock_city.towns import TOWNS
from events.fields import count, one_of


class Bandits(Schema):
    healthy = count("Without a cross.")
    healthy_crossed = count("With a cross.")
    wounded = count("Without a cross.")
    wounded_crossed = count("With a cross.")


class Town(Schema):
    id = one_of(TOWNS, required=True)
    flipped = fields.Boolean(required=True)


class Leader(Schema):
    seat = count("The gang that bids first.")
    town = count("A position in `towns`.")


class Hourglass(Schema):
    by = count("The seat that turned it.")
    on = count("The seat that must decide.")


class Gang(Schema):
    home = fields.Nested(Bandits, required=True)
    bid = fields.Nested(Bandits, required=True, allow_none=True)
    stance = one_of(get_args(Stance), required=True)
    clocks = count("How many more times it may turn the hourglass.")
    gold = count("Secret.", allow_none=True)
    silver = count("Secret.", allow_none=True)


class BlackrockCityState(Schema):
    phase = one_of(["bidding", "over"], required=True)
    round = count("From 1.")
    active = count("The seat to decide. Null when over.", allow_none=True)
    towns = fields.List(fields.Nested(Town), required=True, metadata={"description": "The ring, clockwise."})
    sheriff = count("A position in `towns`.")
    leader = fields.Nested(Leader, required=True)
    silver = count("Left in the supply.")
    prisoners = count("Left in the supply.")
    hourglass = fields.Nested(Hourglass, required=True, allow_none=True)
    gangs = fields.List(fields.Nested(Gang), required=True)
