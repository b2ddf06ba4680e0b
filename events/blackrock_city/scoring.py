"""Who wins (BC-16)."""

from collections.abc import Collection

from events.blackrock_city.state import Gang, Ring
from events.facts import Result


def rank(gang: Gang) -> tuple[int, int, int]:
    """The score, then the two tie-breaks."""
    return gang.gold + gang.silver, gang.gold, gang.last_attack


def result(ring: Ring, contenders: Collection[int]) -> Result:
    ranks = [rank(gang) for gang in ring.gangs]
    best = max((ranks[seat] for seat in contenders), default=None)
    winners = tuple(seat for seat in sorted(contenders) if ranks[seat] == best)
    return Result(tuple(score for score, _, _ in ranks), winners)
