"""The final count (MB-19, MB-21)."""

from collections.abc import Collection

import msgspec

from events.facts import Result
from events.mare_balticum.chart import AMBER, SPECIES
from events.mare_balticum.state import Captain, Season

CONTRACT_BONUS = 6
FISH_PER_CONTRACT = 2


class Tally(msgspec.Struct, frozen=True):
    """One captain's points, line by line."""

    fish: dict[str, int]
    amber: int
    contract: int
    amber_standing_in: int

    @property
    def total(self) -> int:
        return sum(self.fish.values()) + self.amber + self.contract


def tally(captain: Captain) -> Tally:
    stock = captain.warehouse.count
    fish = {species: stock(species) * captain.markets.get(species, 0) for species in SPECIES}
    if captain.contract:
        missing = sum(max(0, FISH_PER_CONTRACT - stock(species)) for species in captain.contract)
        if missing <= stock(AMBER):
            return Tally(fish, stock(AMBER) - missing, CONTRACT_BONUS, missing)
    return Tally(fish, stock(AMBER), 0, 0)


def result(season: Season, contenders: Collection[int]) -> Result:
    scores = tuple(tally(captain).total for captain in season.captains)
    best = max((scores[seat] for seat in contenders), default=None)
    return Result(scores, tuple(seat for seat in sorted(contenders) if scores[seat] == best))
