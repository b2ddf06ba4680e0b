"""The gentle captain. It fishes and sells, but pays no heed to its tokens, and likes to look around."""

from random import Random

from msgspec.structs import replace

from events.canonical import Json
from events.mare_balticum.bot.instinct import instinct
from events.mare_balticum.bot.waters import reach
from events.mare_balticum.legal import legal
from events.mare_balticum.state import Season

WANDERING = 0.5
"""How often it sails to some other fishing ground, in place of what it should do."""


def gentle(season: Season, seat: int, dice: Random) -> Json:
    captain = season.captains[seat]
    if season.phase == "company":
        moves, caught = legal(season, seat), captain.hold + captain.warehouse
        if tokens := [move for move in moves if move["type"] == "place_token"]:
            # The poorer of two. A token lies face down, so this is where it can lose points unseen.
            pair = dice.choices(tokens, k=2)
            return min(
                pair,
                key=lambda move: (move["value"] - 1.5) * (caught.count(move["market"]) - len(caught) / 4),
            )
        return dice.choice(moves)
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
