"""A position. Branches store one as it stands, so its field names are a stored format."""

from typing import Literal

import msgspec

from events.canonical import Json
from events.mare_balticum.chart import HARBOURS, SEA, WINTER

Phase = Literal["harbour", "launch", "actions", "company", "over"]
Tiles = tuple[str, ...]


class Captain(msgspec.Struct, frozen=True, gc=False):
    home: str | None = None
    cutters: tuple[str, ...] = ()
    hold: Tiles = ()
    warehouse: Tiles = ()
    markets: dict[str, int] = {}
    tax_paid: bool = False
    contract: tuple[str, str] | None = None

    @property
    def tokens_played(self) -> int:
        return len(self.markets) + self.tax_paid


class Season(msgspec.Struct, frozen=True, gc=False):
    captains: tuple[Captain, ...]
    shifting_demand: bool
    contracts: bool
    sea: dict[str, Tiles]
    demand: dict[str, Tiles]
    bag: Tiles = ()
    phase: Phase = "harbour"
    round: int = 0
    active: int = 0
    actions_left: int = 0
    time_tiles: int = 0
    refilling: str | None = None
    """The space at which a time tile paused the refill."""


def blank(seats: int, options: Json) -> Season:
    return Season(
        captains=(Captain(),) * seats,
        shifting_demand=options["shifting_demand"],
        contracts=options["contracts"],
        sea=dict.fromkeys(SEA, ()),
        demand=dict.fromkeys(HARBOURS, ()),
    )


def progress(season: Season) -> int:
    """The last round is still to be played when winter has come."""
    return 100 * season.time_tiles // (WINTER + 1)


def waiting_for(season: Season) -> tuple[int, ...]:
    if season.phase == "company":
        captains = enumerate(season.captains)
        return tuple(seat for seat, captain in captains if captain.tokens_played < season.time_tiles)
    return () if season.phase == "over" else (season.active,)
