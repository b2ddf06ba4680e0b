"""Each captain's panel, and the final count."""

from collections import Counter
from dataclasses import dataclass

from events.canonical import Json
from events.chain import Event
from events.mare_balticum.chart import AMBER
from events.mare_balticum.scoring import Tally, tally
from events.mare_balticum.state import Captain
from viewer.games.mare_balticum.words import good
from viewer.games.scene import Scene
from viewer.render.language import _, n_


@dataclass(frozen=True)
class Panel:
    seat: int
    captain: Json
    tally: Tally | None
    """The points as they stand, for those who may see the warehouse."""


def panels(scene: Scene) -> list[Panel]:
    return [Panel(seat, captain, _tally(captain)) for seat, captain in enumerate(scene.state["captains"])]


def standings(scene: Scene) -> list[int]:
    """Someone who resigned may have more points than the winner."""
    result = scene.view["result"]
    winners = result["winners"] if result else ()
    totals = {panel.seat: panel.tally.total for panel in panels(scene) if panel.tally}
    return sorted(totals, key=lambda seat: (seat not in winners, -totals[seat]))


def why_won(scene: Scene) -> list[str]:
    scores, winners = scene.view["result"]["scores"], scene.view["result"]["winners"]
    resigned = scene.view["resigned"]
    said = [_("%(name)s resigned, and cannot win.", name=scene.names[seat]) for seat in resigned]
    if len(winners) > 1:
        said.append(_("They have the same number of points, so they share the win."))
    if len(winners) != 1:
        return said
    if rivals := [seat for seat in standings(scene)[1:] if seat not in resigned]:
        lead, name = scores[winners[0]] - scores[rivals[0]], scene.names[rivals[0]]
        said.append(
            n_(
                "That is %(num)s point more than %(name)s.",
                "That is %(num)s points more than %(name)s.",
                lead,
                name=name,
            )
        )
    return [*said, *_best_catch(panels(scene)[winners[0]])]


def _best_catch(panel: Panel) -> list[str]:
    earned = panel.tally.fish if panel.tally else {}
    if not any(earned.values()):
        return []
    fish = max(earned, key=earned.__getitem__)
    count, price = panel.captain["warehouse"][fish], panel.captain["markets"][fish]
    return [
        _(
            "The winner’s best catch was %(fish)s: %(count)s fish × %(price)s = %(points)s.",
            fish=good(fish),
            count=count,
            price=price,
            points=earned[fish],
        )
    ]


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
