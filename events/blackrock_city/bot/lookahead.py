"""Which moves the strong bot searches, and how far."""

from random import Random

from events.blackrock_city.bot.instinct import hunches
from events.blackrock_city.state import Ring
from events.canonical import Json

ROUNDS_AHEAD = 1


def far_enough(start: Ring, ring: Ring, seat: int) -> bool:
    return ring.round > start.round + ROUNDS_AHEAD


def shortlist(ring: Ring, seat: int, dice: Random) -> list[tuple[float, Json]]:
    return hunches(ring, seat)
