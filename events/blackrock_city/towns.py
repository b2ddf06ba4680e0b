"""The components: the towns, a gang and the supply."""

import json
from importlib.resources import files

import msgspec

from events.blackrock_city.bandits import Bandits


class Reward(msgspec.Struct, frozen=True):
    gold: int = 0
    prisoners: int = 0
    heal: int = 0
    ambush: int = 0


class Town(msgspec.Struct, frozen=True):
    id: str
    name: str
    front: Reward
    back: Reward


_data = json.loads(files(__package__).joinpath("components.json").read_bytes())

TOWNS = {town.id: town for town in msgspec.convert(_data["towns"], list[Town])}
GANG = Bandits(**_data["gang"])
SILVER: int = _data["silver"]
PRISONERS: int = _data["prisoners"]
CLOCKS = 2


def clockwise(position: int, steps: int) -> int:
    return (position + steps) % len(TOWNS)
