"""Each captain's panel, and the final count."""

from collections import Counter
from collections.abc import Sequence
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
    touched: str | None
    """What the captain's last move touched: a fish in the hold, "warehouse", "market:FISH" or "safe"."""


def panels(scene: Scene, moves: Sequence[Event]) -> list[Panel]:
    touched = {move.seat: _touched(move) for move in moves}
    return [
        Panel(seat, captain, _tally(captain), touched.get(seat))
        for seat, captain in enumerate(scene.state["captains"])
    ]


def _tally(captain: Json) -> Tally | None:
    if captain["warehouse"] is None:
        return None
    stock: Counter[str] = Counter(captain["warehouse"])
    warehouse, contract = tuple(stock.elements()), captain["contract"]
    return tally(
        Captain(warehouse=warehouse, markets=captain["markets"], contract=contract and tuple(contract))
    )


def _touched(move: Event) -> str | None:
    match move.type:
        case "TileFished" if move.data["tile"] != AMBER:
            return str(move.data["tile"])
        case "TileFished" | "HoldUnloaded":
            return "warehouse"
        case "TokenPlaced":
            return f"market:{move.data['market']}"
        case "TaxPaid":
            return "safe"
    return None
