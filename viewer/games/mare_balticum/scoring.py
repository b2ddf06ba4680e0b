"""Each captain's panel, and the final count."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from events.canonical import Json
from events.chain import Event
from events.mare_balticum.chart import AMBER, SPECIES
from events.mare_balticum.scoring import Tally, tally
from events.mare_balticum.state import Captain
from viewer.games.mare_balticum.words import good
from viewer.games.presenter import Stage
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


def stages(scene: Scene) -> list[Stage]:
    tallies = [panel.tally for panel in panels(scene) if panel.tally]
    found = [Stage(AMBER, good(AMBER).capitalize(), [each.amber for each in tallies])]
    found += (Stage(fish, good(fish).capitalize(), [each.fish[fish] for each in tallies]) for fish in SPECIES)
    if scene.view["options"]["contracts"]:
        found.append(Stage("contract", _("Contracts"), [each.contract for each in tallies]))
    return found


def why_won(scene: Scene) -> list[str]:
    """It follows the sentence that names the winners, so what is theirs comes first."""
    scores, winners = scene.view["result"]["scores"], scene.view["result"]["winners"]
    resigned, said = scene.view["resigned"], []
    if len(winners) > 1:
        said.append(_("They have the same number of points, so they share the win."))
    elif winners:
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
        said += _best_catch(panels(scene)[winners[0]])
    return said + [_("%(name)s resigned, and cannot win.", name=scene.names[seat]) for seat in resigned]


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


def touched(moves: Sequence[Event]) -> tuple[str | None, str | None]:
    """What these moves last touched: a fish in the hold or "warehouse"; and "market:FISH" or "safe"."""
    stock = token = None
    for move in moves:
        match move.type:
            case "TileFished" if move.data["tile"] != AMBER:
                stock = move.data["tile"]
            case "TileFished" | "HoldUnloaded":
                stock = "warehouse"
            case "TokenPlaced":
                token = f"market:{move.data['market']}"
            case "TaxPaid":
                token = "safe"
    return stock, token
