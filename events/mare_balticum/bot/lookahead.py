"""Which moves the strong bot searches, and how far."""

from random import Random

from events.canonical import Json
from events.chance import Chance
from events.mare_balticum.bot.evaluation import evaluate
from events.mare_balticum.bot.instinct import instinct
from events.mare_balticum.bot.tokens import cheapest_tax, placements
from events.mare_balticum.legal import legal
from events.mare_balticum.reducer import evolve
from events.mare_balticum.rules import decide
from events.mare_balticum.state import Season

ROUNDS_AHEAD = 2
BREADTH = 8
ORIGINS = 2
"""How many ways of sailing to one space are searched."""
_NO_CHANCE = Chance("", ())


def far_enough(start: Season, season: Season, seat: int) -> bool:
    return (season.round, season.active) > (max(2, start.round) + ROUNDS_AHEAD, seat)


def shortlist(season: Season, seat: int, dice: Random) -> list[tuple[float, Json]]:
    if season.phase == "company":
        # One market only: a search free to choose among them would give the number away.
        payment = cheapest_tax(season.captains[seat])
        moves = placements(season, seat, dice)[:1] + ([payment[1]] if payment else [])
        return [(0.0, move) for move in moves]
    if season.phase != "actions":
        favourite = instinct(season, seat, dice)
        return [(0.3 * (move == favourite), move) for move in legal(season, seat)]

    weighed = [(_by_the_turns_end(season, seat, move, dice), move) for move in legal(season, seat)]
    weighed.sort(key=lambda pair: -pair[0])
    kept: list[tuple[float, Json]] = []
    for worth, move in weighed:
        if move["type"] != "sail" or sum(other.get("to") == move["to"] for _, other in kept) < ORIGINS:
            kept.append((worth, move))
    return kept[:BREADTH]


def _by_the_turns_end(season: Season, seat: int, move: Json, dice: Random) -> float:
    """The position's worth after this move and the rest of the turn, before the refill can blur it."""
    while True:
        season = evolve(season, decide(season, seat, move, 0, _NO_CHANCE).facts[0])
        if not season.actions_left:
            return evaluate(season, seat)
        move = instinct(season, seat, dice)
