"""Each captain's panel, and the final count."""

from collections import Counter
from dataclasses import dataclass

from events.canonical import Json
from events.chain import Event
from events.mare_balticum.chart import AMBER
from events.mare_balticum.scoring import Tally, tally
from events.mare_balticum.state import Captain
from viewer.games.scene import Scene


@dataclass(frozen=True)
class Panel:
    seat: int
    captain: Json
    tally: Tally | None
    """The points as they stand, for those who may see the warehouse."""


def panels(scene: Scene) -> list[Panel]:
    return [Panel(seat, captain, _tally(captain)) for seat, captain in enumerate(scene.state["captains"])]


def _tally(captain: Json) -> Tally | None:
    if captain["warehouse"] is None:
        return None
    stock: Counter[str] = Counter(captain["warehouse"])
    warehouse, contract = tuple(stock.elements()), captain["contract"]
    return tally(
        Captain(warehouse=warehouse, markets=captain["markets"], contract=contract and tuple(contract))
    )


def fills(warehouse: Json, contract: list[str]) -> bool:
    counted = _tally({"warehouse": warehouse, "markets": {}, "contract": contract})
    return bool(counted and counted.contract)


def touched(move: Event | None) -> tuple[str | None, str | None]:
    """What a captain's last move touched: a fish in the hold or "warehouse"; and "market:FISH" or "safe"."""
    match move:
        case Event(type="TileFished") if move.data["tile"] != AMBER:
            return move.data["tile"], None
        case Event(type="TileFished" | "HoldUnloaded"):
            return "warehouse", None
        case Event(type="TokenPlaced"):
            return None, f"market:{move.data['market']}"
        case Event(type="TaxPaid"):
            return None, "safe"
    return None, None
