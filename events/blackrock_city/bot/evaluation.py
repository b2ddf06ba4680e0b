"""What a position is worth, in points."""

from functools import lru_cache

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.scoring import result
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS, Reward

RIDE = 0.65
RIDE_BY_GOLD = 0.022
"""One more ride than the others have is worth RIDE, and this much more for each unrobbed gold."""
CROWDING = {2: 1.2, 3: 1.0, 4: 0.75}
CAUTION = 1.6
"""A search prices rides higher than that, or two bots would wear each other out for a miser to clean up."""
USUAL_TAKE = 0.7
"""What a ride brings on average, while there is loot enough."""
FRONT_RUNNER = 0.6
"""How much of a lead is measured against the best rival, rather than the average one."""
VICTORY = 1.0
"""Added to a winner's score, so that tie-breaks count."""
GIVING_UP = 3.0
"""The cost of letting the game end, with bandits at home and no outright win."""
RIDE_AS_PRIZE = 0.9


def rides(bandits: Bandits) -> int:
    """A healthy bandit can be bid twice, and a wounded one once."""
    return 2 * (bandits.healthy + bandits.healthy_crossed) + bandits.wounded + bandits.wounded_crossed


@lru_cache(maxsize=4096)
def prizes(towns: tuple[str, ...], flipped: tuple[int, ...]) -> tuple[float, ...]:
    """What each town's upper side is worth."""
    return tuple(_worth(TOWNS[id].back if at in flipped else TOWNS[id].front) for at, id in enumerate(towns))


def _worth(reward: Reward) -> float:
    return reward.gold + RIDE_AS_PRIZE * (reward.prisoners + reward.heal + reward.ambush)


@lru_cache(maxsize=4096)
def unrobbed_gold(towns: tuple[str, ...], flipped: tuple[int, ...]) -> int:
    return sum(TOWNS[id].front.gold for at, id in enumerate(towns) if at not in flipped)


def standing(ring: Ring, caution: float = 1.0) -> tuple[float, ...]:
    """The loot so far, and a share of what is left that goes by the rides each gang has in it."""
    left = [rides(gang.home) + (rides(gang.bid) if gang.bid else 0) for gang in ring.gangs]
    gold, usual = unrobbed_gold(ring.towns, ring.flipped), sum(left) / len(left)
    share = min(USUAL_TAKE * usual, (gold + ring.silver) / len(left) + 1)
    ride = caution * (RIDE + RIDE_BY_GOLD * gold) * CROWDING[len(left)]
    return tuple(
        gang.gold + gang.silver + max(0.0, share + ride * (own - usual)) * bool(own)
        for gang, own in zip(ring.gangs, left, strict=True)
    )


def evaluate(ring: Ring, seat: int) -> float:
    """This gang's lead over its rivals."""
    if ring.over:
        ending = result(ring, range(len(ring.gangs)))
        points = [score + VICTORY * (gang in ending.winners) for gang, score in enumerate(ending.scores)]
        if ending.winners != (seat,) and ring.gangs[seat].home.number:
            points[seat] -= GIVING_UP
    else:
        points = list(standing(ring, CAUTION))
    own = points.pop(seat)
    return own - FRONT_RUNNER * max(points) - (1 - FRONT_RUNNER) * sum(points) / len(points)
