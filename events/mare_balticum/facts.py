"""What can happen in Mare Balticum."""

from typing import ClassVar

from events.facts import Eyes, Fact, OpenFact, sees
from events.mare_balticum.state import Tiles


class SeaStocked(OpenFact, frozen=True):
    by_chance: ClassVar[bool] = True
    sea: dict[str, Tiles]


class BagShuffled(Fact, frozen=True):
    by_chance: ClassVar[bool] = True
    tiles: Tiles


class DemandDealt(OpenFact, frozen=True):
    by_chance: ClassVar[bool] = True
    deal: int
    demand: dict[str, Tiles]


class ContractDealt(Fact, frozen=True):
    by_chance: ClassVar[bool] = True
    captain: int
    contract: tuple[str, str]

    def shown_to(self, eyes: Eyes) -> tuple[str, ...]:
        return ("captain", "contract") if sees(eyes, self.captain) else ("captain",)


class TurnBegan(OpenFact, frozen=True):
    opens_decision: ClassVar[bool] = True
    captain: int
    round: int


class HarbourChosen(OpenFact, frozen=True):
    captain: int
    harbour: str


class CutterLaunched(OpenFact, frozen=True):
    captain: int
    to: str


class CutterSailed(OpenFact, frozen=True):
    captain: int
    origin: str
    to: str


class TileFished(OpenFact, frozen=True):
    captain: int
    space: str
    tile: str
    overboard: str | None


class HoldUnloaded(OpenFact, frozen=True):
    captain: int
    harbour: str
    fish: Tiles


class TurnEndedEarly(OpenFact, frozen=True):
    captain: int


class TileDrawn(OpenFact, frozen=True):
    by_chance: ClassVar[bool] = True
    space: str
    tile: str


class TimeTileDrawn(OpenFact, frozen=True):
    by_chance: ClassVar[bool] = True
    number: int
    space: str | None
    """The space being refilled, or None when the long season takes the tile out."""


class CompanyCalled(OpenFact, frozen=True):
    opens_decision: ClassVar[bool] = True


class TokenPlaced(Fact, frozen=True):
    captain: int
    market: str
    value: int

    def shown_to(self, eyes: Eyes) -> tuple[str, ...]:
        return ("captain", "market", "value") if sees(eyes, self.captain) else ("captain", "market")


class TaxPaid(OpenFact, frozen=True):
    captain: int
    hold: Tiles
    warehouse: Tiles
