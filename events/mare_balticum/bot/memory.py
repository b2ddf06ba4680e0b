"""From what a captain has seen to whole positions, with the bag and rivals' secrets guessed."""

from collections import Counter
from collections.abc import Callable, Sequence
from random import Random

from msgspec.structs import replace

from events.canonical import Json
from events.chain import Event
from events.mare_balticum.chart import AMBER, CONTRACTS, GOODS, HARBOURS, TIME, TOKEN_VALUES, WINTER
from events.mare_balticum.state import Captain, Season


def imagine(view: Json, log: Sequence[Event]) -> Callable[[Random], Season]:
    seen, seat = view["state"], view["seat"]
    stored, gone = _recall(log, len(seen["captains"]))
    stored[seat] = Counter(seen["captains"][seat]["warehouse"])
    captains = [
        _captain(captain, sorted(tiles.elements()))
        for captain, tiles in zip(seen["captains"], stored, strict=True)
    ]
    season = Season(
        captains=tuple(captains),
        shifting_demand=view["options"]["shifting_demand"],
        contracts=view["options"]["contracts"],
        sea={space: tuple(tiles) for space, tiles in seen["sea"].items()},
        demand={harbour: tuple(species) for harbour, species in seen["demand"].items()},
        phase=seen["phase"],
        round=seen["round"],
        active=seen["active"],
        actions_left=seen["actions_left"],
        time_tiles=seen["time_tiles"],
        refilling=_paused_at(log) if seen["phase"] == "company" else None,
    )
    for tiles in (*season.sea.values(), *(captain.hold + captain.warehouse for captain in captains)):
        gone.update(tiles)
    unseen = sorted((Counter(GOODS) - gone).elements())
    time_tiles = [TIME] * (WINTER - season.time_tiles)

    def guess(dice: Random) -> Season:
        pool = dice.sample(unseen, len(unseen))
        contracts = [pair for pair in CONTRACTS if pair != captains[seat].contract]
        guessed = list(captains)
        for rival, captain in enumerate(captains):
            if rival == seat:
                continue
            unknown = [pool.pop() for _ in range(seen["captains"][rival]["stored"] - len(captain.warehouse))]
            guessed[rival] = replace(
                captain,
                warehouse=tuple(sorted((*captain.warehouse, *unknown))),
                markets=_guess_tokens(captain, dice),
                contract=contracts.pop(dice.randrange(len(contracts))) if season.contracts else None,
            )
        bag = pool[: seen["bag"] - len(time_tiles)] + time_tiles
        dice.shuffle(bag)
        return replace(season, captains=tuple(guessed), bag=tuple(bag))

    return guess


def _captain(seen: Json, warehouse: list[str]) -> Captain:
    return Captain(
        # The home harbour matters only during the launch, when a cutter is still in it.
        home=next((space for space in seen["cutters"] if space in HARBOURS), None),
        cutters=tuple(seen["cutters"]),
        hold=tuple(seen["hold"]),
        warehouse=tuple(warehouse),
        markets={market: value or 0 for market, value in sorted(seen["markets"].items())},
        tax_paid=seen["tax_paid"],
        contract=tuple(seen["contract"]) if seen["contract"] else None,
    )


def _guess_tokens(captain: Captain, dice: Random) -> dict[str, int]:
    """Captains tend to put high numbers on what they have caught most of."""
    caught = captain.hold + captain.warehouse
    markets = sorted(captain.markets, key=lambda market: caught.count(market) + 3 * dice.random())
    return dict(zip(markets, sorted(dice.sample(TOKEN_VALUES, len(markets))), strict=True))


def _recall(log: Sequence[Event], seats: int) -> tuple[list[Counter[str]], Counter[str]]:
    """What each captain was seen to store, and the tiles seen to leave the game."""
    events = list(log)
    undone = {event.data["step"] for event in events if event.type == "ActionUndone"}
    stored: list[Counter[str]] = [Counter() for _ in range(seats)]
    gone: Counter[str] = Counter()
    for event in events:
        data = event.data
        if event.step in undone:
            continue
        if event.type == "TileFished" and data["tile"] == AMBER:
            stored[data["captain"]][AMBER] += 1
        elif event.type == "TileFished" and data["overboard"]:
            gone[data["overboard"]] += 1
        elif event.type == "HoldUnloaded":
            stored[data["captain"]].update(data["fish"])
        elif event.type == "TaxPaid":
            stored[data["captain"]] -= Counter(data["warehouse"])
            gone.update([*data["hold"], *data["warehouse"]])
    return stored, gone


def _paused_at(log: Sequence[Event]) -> str | None:
    return next((event.data["space"] for event in reversed(log) if event.type == "TimeTileDrawn"), None)
