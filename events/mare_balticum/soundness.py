"""Whether play can go on from a position. Each test may rely on those before it."""

from collections import Counter
from collections.abc import Collection, Iterator
from itertools import chain

from events.canonical import Json
from events.mare_balticum import chart
from events.mare_balticum.chart import CUTTERS, GOODS, HARBOURS, SEA, SPACES, SPECIES, TIME, WINTER
from events.mare_balticum.state import Captain, Season, Tiles, waiting_for


def soundness(season: Season, seats: int, options: Json) -> Iterator[tuple[str, bool]]:
    yield "captains", len(season.captains) == seats
    yield "shifting_demand", season.shifting_demand == options["shifting_demand"]
    yield "contracts", season.contracts == options["contracts"]
    yield from _progress(season)
    yield from _board(season)
    for seat, captain in enumerate(season.captains):
        yield from _fleet(season, seat, captain)
        yield from _company(season, captain)
    dealt = [captain.contract for captain in season.captains if captain.contract]
    yield "contract", len(set(dealt)) == (seats if season.contracts else 0)

    # Tax and fish thrown overboard leave the game, so there may be fewer tiles than in the box.
    kept = (captain.hold + captain.warehouse for captain in season.captains)
    tiles = Counter(chain(season.bag, *season.sea.values(), *kept))
    yield "bag", tiles.pop(TIME, 0) + season.time_tiles == WINTER and tiles <= Counter(GOODS)


def _is_sorted_from(tiles: Tiles, kinds: Collection[str]) -> bool:
    return list(tiles) == sorted(tiles) and set(tiles) <= set(kinds)


def _progress(season: Season) -> Iterator[tuple[str, bool]]:
    phases = {0: ("harbour",), 1: ("launch",)}.get(season.round, ("actions", "company"))
    yield "round", 0 <= season.round <= chart.LAST_ROUND
    yield "phase", season.phase in phases
    yield "active", 0 <= season.active < len(season.captains)
    actions = range(1, chart.ACTIONS + 1) if season.phase == "actions" else range(1)
    yield "actions_left", season.actions_left in actions
    drawn = {"actions": range(WINTER + 1), "company": range(1, WINTER)}.get(season.phase, range(1))
    yield "time_tiles", season.time_tiles in drawn and bool(waiting_for(season))
    yield "refilling", season.refilling is None or (season.phase == "company" and season.refilling in SEA)


def _board(season: Season) -> Iterator[tuple[str, bool]]:
    yield "sea", season.sea.keys() == SEA.keys()
    for space, tiles in season.sea.items():
        yield "sea", _is_sorted_from(tiles, GOODS) and len(tiles) <= SEA[space].depth
    yield "demand", season.demand.keys() == HARBOURS.keys()
    yield "demand", sorted(chain(*season.demand.values())) == sorted(SPECIES * 2)
    for harbour, wanted in season.demand.items():
        yield "demand", list(wanted) == sorted(set(wanted)) and len(wanted) == HARBOURS[harbour].demand_slots


def _fleet(season: Season, seat: int, captain: Captain) -> Iterator[tuple[str, bool]]:
    cutters, whole = captain.cutters, CUTTERS[len(season.captains)]
    if season.phase == "harbour":
        sizes: Collection[int] = [1 if seat < season.active else 0]
    elif season.phase == "launch" and seat >= season.active:
        sizes = range(1, whole) if seat == season.active else [1]
    else:
        sizes = [whole]
    yield "cutters", _is_sorted_from(cutters, SPACES) and len(set(cutters)) == len(cutters) in sizes
    yield "cutters", len(chart.groups(cutters)) <= 1
    yield "home", captain.home in HARBOURS if cutters else captain.home is None
    yield "home", season.round > 1 or not cutters or captain.home in cutters


def _company(season: Season, captain: Captain) -> Iterator[tuple[str, bool]]:
    yield "hold", _is_sorted_from(captain.hold, SPECIES) and len(captain.hold) <= chart.HOLD_SIZE
    yield "warehouse", _is_sorted_from(captain.warehouse, GOODS)
    values = set(captain.markets.values())
    yield "markets", captain.markets.keys() <= set(SPECIES) and values <= set(chart.TOKEN_VALUES)
    yield "markets", len(values) == len(captain.markets)
    called = min(season.time_tiles, WINTER - 1)
    yield "markets", called - (season.phase == "company") <= captain.tokens_played <= called
    yield "contract", captain.contract is None or captain.contract in chart.CONTRACTS
