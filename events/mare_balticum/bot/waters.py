"""Distances on the chart, and the time that is left to cover them."""

from functools import lru_cache
from math import prod

from events.mare_balticum.chart import (
    ACTIONS,
    HARBOURS,
    LAST_ROUND,
    NEIGHBOURS,
    SPACES,
    SPECIES,
    WINTER,
    sailings,
)
from events.mare_balticum.state import Season, Tiles

Fleet = tuple[str, ...]
DRAWS_A_TURN = 1.4
FORESIGHT = 16
"""The most actions ahead that anything is planned."""


def _distances_from(start: str) -> dict[str, int]:
    found, queue = {start: 0}, [start]
    for here in queue:
        for there in sorted(NEIGHBOURS[here].difference(found)):
            found[there] = found[here] + 1
            queue.append(there)
    return found


DISTANCE = {space: _distances_from(space) for space in SPACES}


@lru_cache(maxsize=8192)
def reach(fleet: Fleet) -> dict[str, list[str]]:
    """Each space one sailing away, with the cutters that can go there."""
    found: dict[str, list[str]] = {}
    for origin, to in sailings(fleet):
        found.setdefault(to, []).append(origin)
    return found


@lru_cache(maxsize=8192)
def to_harbours(fleet: Fleet) -> dict[str, int]:
    """How many sailings the fleet is from each harbour."""
    return {harbour: min(DISTANCE[harbour][space] for space in fleet) for harbour in HARBOURS}


@lru_cache(maxsize=8192)
def to_buyers(fleet: Fleet, demand: tuple[Tiles, ...]) -> dict[str, int]:
    """How many sailings the fleet is from selling each species. `demand` is in the chart's order."""
    harbours = list(zip(to_harbours(fleet).values(), demand, strict=True))
    return {fish: min(far for far, wanted in harbours if fish in wanted) for fish in SPECIES}


def time_left(season: Season, seat: int) -> tuple[float, ...]:
    """At index n, the chance that this captain has at least n more actions before the game ends."""
    seats, active = len(season.captains), season.active
    certain = season.actions_left if seat == active else ACTIONS if seat > active else 0
    rounds = min(FORESIGHT // ACTIONS + 1, LAST_ROUND - season.round)
    return _time_left(certain, rounds, len(season.bag), WINTER - season.time_tiles, seats, seats - active)


@lru_cache(maxsize=8192)
def _time_left(
    certain: int, rounds: int, bag: int, time_tiles: int, seats: int, turns: int
) -> tuple[float, ...]:
    chances = [1.0] * (certain + 1)
    for later in range(rounds):
        draws = min(bag, DRAWS_A_TURN * (turns + later * seats))
        winter = prod(max(0.0, draws - tile) / (bag - tile) for tile in range(time_tiles))
        chances += [1 - winter] * ACTIONS
    return (*chances, *[0.0] * FORESIGHT)[: FORESIGHT + 1]
