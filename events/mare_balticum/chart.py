"""The components: the map of the Baltic and the goods."""

import json
from collections.abc import Iterable
from functools import lru_cache
from importlib.resources import files
from itertools import combinations

import msgspec


class Space(msgspec.Struct, frozen=True):
    id: str
    name: str
    col: int
    row: int
    depth: int = 0
    demand_slots: int = 0


_data = json.loads(files(__package__).joinpath("components.json").read_bytes())

GOODS: dict[str, int] = _data["goods"]
AMBER = "amber"
TIME = "time"
SPECIES = tuple(sorted(good for good in GOODS if good != AMBER))
CONTRACTS = tuple(combinations(SPECIES, 2))
TOKEN_VALUES = (0, 1, 2, 3)
CUTTERS = {3: 5, 4: 4, 5: 3}
HOLD_SIZE = 5
ACTIONS = 3
WINTER = 6
LAST_ROUND = 30

HARBOURS = {space.id: space for space in msgspec.convert(_data["harbours"], list[Space])}
SEA = {space.id: space for space in msgspec.convert(_data["sea"], list[Space])}
SPACES = HARBOURS | SEA
NEIGHBOURS = {
    here.id: frozenset(
        there.id
        for there in SPACES.values()
        if (abs(here.col - there.col), abs(here.row - there.row)) in ((2, 0), (1, 1))
    )
    for here in SPACES.values()
}


def touching(spaces: Iterable[str]) -> set[str]:
    return set().union(*(NEIGHBOURS[space] for space in spaces))


def groups(spaces: Iterable[str]) -> list[set[str]]:
    """The connected groups that these spaces form."""
    found: list[set[str]] = []
    for space in spaces:
        joined = [group for group in found if group & NEIGHBOURS[space]]
        found = [group for group in found if group not in joined]
        found.append({space}.union(*joined))
    return found


@lru_cache(maxsize=8192)
def sailings(fleet: tuple[str, ...]) -> tuple[tuple[str, str], ...]:
    """Every (from, to) that leaves this fleet in one connected group."""
    found: list[tuple[str, str]] = []
    for origin in fleet:
        rest = groups(space for space in fleet if space != origin)
        reach = set(SPACES).intersection(*(touching(group) for group in rest))
        found.extend((origin, to) for to in sorted(reach.difference(fleet)))
    return tuple(found)
