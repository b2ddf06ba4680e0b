"""What a position is worth, in points."""

from functools import lru_cache

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS, Reward

RIDE = 0.5
"""What it is worth to have a bandit for one more bid."""


def rides(bandits: Bandits) -> int:
    """A healthy bandit can be bid twice, and a wounded one once."""
    return 2 * (bandits.healthy + bandits.healthy_crossed) + bandits.wounded + bandits.wounded_crossed


@lru_cache(maxsize=4096)
def prizes(towns: tuple[str, ...], flipped: tuple[int, ...]) -> tuple[float, ...]:
    """What each town's upper side is worth."""
    return tuple(_worth(TOWNS[id].back if at in flipped else TOWNS[id].front) for at, id in enumerate(towns))


def _worth(reward: Reward) -> float:
    return reward.gold + RIDE * (reward.prisoners + reward.heal + reward.ambush)


def standing(ring: Ring) -> tuple[float, ...]:
    return tuple(
        gang.gold + gang.silver + RIDE * (rides(gang.home) + (rides(gang.bid) if gang.bid else 0))
        for gang in ring.gangs
    )
