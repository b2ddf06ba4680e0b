"""The gentle captain. It fishes and sells, but pays no heed to its tokens, and likes to look around."""

from random import Random

from msgspec.structs import replace

from events.canonical import Json
from events.mare_balticum.bot.instinct import instinct
from events.mare_balticum.bot.waters import reach
from events.mare_balticum.legal import legal
from events.mare_balticum.state import Season

WANDERING = 0.6
"""How often it sails to some other fishing ground, in place of what it should do."""


def gentle(season: Season, seat: int, dice: Random) -> Json:
    captain = season.captains[seat]
    if season.phase == "company":
        moves = legal(season, seat)
        return dice.choice([move for move in moves if move["type"] == "place_token"] or moves)
    if season.phase == "actions" and dice.random() < WANDERING:
        sailings = [
            {"type": "sail", "from": origin, "to": to}
            for to, origins in reach(captain.cutters).items()
            for origin in origins
            if season.sea.get(to) and not season.sea.get(origin)
        ]
        if sailings:
            return dice.choice(sailings)
    captains = list(season.captains)
    captains[seat] = replace(captain, markets={}, contract=None)
    return instinct(replace(season, captains=tuple(captains)), seat, dice)
