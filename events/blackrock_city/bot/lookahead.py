"""Which moves the strong bot searches, and how far."""

from random import Random

from events.blackrock_city.bot.evaluation import rides
from events.blackrock_city.bot.instinct import MOODS, hunches
from events.blackrock_city.state import Ring
from events.canonical import Json

ENDGAME = 12
"""With no more rides than this at home in all, futures are played to the end of the game."""


def far_enough(start: Ring, ring: Ring, seat: int) -> bool:
    """Otherwise to the end of the round: further rounds add more noise than insight."""
    return ring.round > start.round and sum(rides(gang.home) for gang in start.gangs) > ENDGAME


def shortlist(ring: Ring, seat: int, dice: Random) -> list[tuple[float, Json]]:
    return hunches(ring, seat, thrift=1 - MOODS / 2, patient=True)
