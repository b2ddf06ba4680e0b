"""Why one turn or token is worse than another, from what the captain has after each."""

from collections import Counter
from collections.abc import Sequence

from events.canonical import Json
from events.mare_balticum import facts
from events.mare_balticum.chart import AMBER, NEIGHBOURS, SEA, SPECIES, TOKEN_VALUES, WINTER
from events.mare_balticum.rules import decide
from events.mare_balticum.scoring import tally
from events.mare_balticum.state import Season
from events.reasons import Line, Reason, Reply, foremost


class Turn(Line[Season]):
    def __init__(self, season: Season, seat: int, moves: Sequence[Json]) -> None:
        super().__init__(decide, season, seat, moves)
        self.before, self.seat, self.captain = season, seat, self.after.captains[seat]
        self.actions = sum(move["type"] != "end_turn" for move in moves)
        self.caught = Counter(catch.tile for catch in self.all(facts.TileFished))
        self.landed = Counter(fish for landing in self.all(facts.HoldUnloaded) for fish in landing.fish)
        self.overboard = Counter(catch.overboard for catch in self.all(facts.TileFished) if catch.overboard)
        self.under_fleet = sum(len(self.after.sea.get(space, ())) for space in self.captain.cutters)

    def is_worthless(self, tile: str) -> bool:
        return self.captain.markets.get(tile) == 0 and tile not in (self.captain.contract or ())


def find_reasons(
    season: Season, seat: int, moves: Sequence[Json], better_moves: Sequence[Json], reply: Reply
) -> list[Reason]:
    """No rival answers within a turn, so `reply` is never asked."""
    played, better = Turn(season, seat, moves), Turn(season, seat, better_moves)
    finders = {
        "harbour": (_poor_harbour,),
        "launch": (_fewer_in_reach,),
        "company": (_contract, _misplaced_token, _dear_tax),
        "actions": (
            _contract,
            _unsold,
            _unused_actions,
            _overboard,
            _worthless_catch,
            _missed_catch,
            _cheap_catch,
            _caught_too_late,
            _empty_waters,
        ),
    }
    return foremost(find(played, better) for find in finders[season.phase])


def _poor_harbour(played: Turn, better: Turn) -> Reason | None:
    def wanted_nearby(turn: Turn) -> int:
        home, season = turn.captain.home or "", turn.before
        nearby = (tile for space in NEIGHBOURS[home] & SEA.keys() for tile in season.sea[space])
        return sum(tile in season.demand[home] for tile in nearby)

    fish, more = wanted_nearby(played), wanted_nearby(better)
    details = {"harbour": played.captain.home, "fish": fish, "instead": more}
    return Reason("poor_harbour", details) if fish < more else None


def _fewer_in_reach(played: Turn, better: Turn) -> Reason | None:
    tiles, more = played.under_fleet, better.under_fleet
    return Reason("fewer_in_reach", {"tiles": tiles, "instead": more}) if tiles < more else None


def _contract(played: Turn, better: Turn) -> Reason | None:
    missed = tally(better.captain).contract and not tally(played.captain).contract
    return Reason("contract", {}) if missed else None


def _misplaced_token(played: Turn, better: Turn) -> Reason | None:
    """A high token on fish that the captain has few of, or a low one on those that there are most of."""
    token, captain = played.first(facts.TokenPlaced), played.before.captains[played.seat]
    if not token:
        return None
    stock = Counter(captain.hold + captain.warehouse)
    others = [fish for fish in SPECIES if fish not in captain.markets and fish != token.market]
    if not others or better.captain.markets.get(token.market) == token.value:
        return None
    other, instead = max(others, key=stock.__getitem__), better.captain.markets.get(token.market)
    highest = max(value for value in TOKEN_VALUES if value not in captain.markets.values())
    details = {"value": token.value, "market": token.market, "stock": stock[token.market]}
    if token.value == highest and stock[token.market] < stock[other]:
        return Reason("high_token", details | {"other": other, "other_stock": stock[other]})
    is_lower = token.value < (highest if instead is None else instead)
    return Reason("low_token", details) if is_lower and stock[token.market] > stock[other] else None


def _dear_tax(played: Turn, better: Turn) -> Reason | None:
    lost = Counter(better.captain.warehouse) - Counter(played.captain.warehouse)
    is_dearer = played.first(facts.TaxPaid) and len(played.captain.warehouse) < len(better.captain.warehouse)
    return Reason("dear_tax", {"tiles": sorted(lost.elements())}) if is_dearer else None


def _unsold(played: Turn, better: Turn) -> Reason | None:
    left = (better.landed - played.landed) & Counter(played.captain.hold)
    if better.landed.total() <= played.landed.total():
        return None
    for landing in better.all(facts.HoldUnloaded):
        if fish := sorted(
            tile for tile in (left & Counter(landing.fish)).elements() if not played.is_worthless(tile)
        ):
            kind = "unsold_at_winter" if played.before.time_tiles == WINTER else "unsold"
            return Reason(kind, {"harbour": landing.harbour, "tiles": fish})
    return None


def _unused_actions(played: Turn, better: Turn) -> Reason | None:
    unused = better.actions - played.actions
    return Reason("unused_actions", {"actions": unused}) if unused > 0 else None


def _overboard(played: Turn, better: Turn) -> Reason | None:
    if played.overboard and not better.overboard:
        return Reason("overboard", {"tiles": sorted(played.overboard.elements())})
    return None


def _worthless_catch(played: Turn, better: Turn) -> Reason | None:
    extra = [tile for tile in played.caught - better.caught if played.is_worthless(tile)]
    return Reason("worthless_catch", {"market": min(extra)}) if extra else None


def _missed_catch(played: Turn, better: Turn) -> Reason | None:
    """In the last turn, only amber is worth catching for its own sake."""
    missed = better.caught - played.caught
    if played.before.time_tiles == WINTER or better.caught.total() <= played.caught.total():
        missed &= Counter({AMBER: missed[AMBER]})
    tiles = sorted(tile for tile in missed.elements() if not played.is_worthless(tile))
    return Reason("missed_catch", {"tiles": tiles}) if tiles else None


def _caught_too_late(played: Turn, better: Turn) -> Reason | None:
    kept = (played.caught - Counter({AMBER: played.caught[AMBER]}) - better.caught) & Counter(
        played.captain.hold
    )
    if played.before.time_tiles == WINTER and kept:
        return Reason("caught_too_late", {"tiles": sorted(kept.elements())})
    return None


def _cheap_catch(played: Turn, better: Turn) -> Reason | None:
    """Of fish whose price the captain has set."""
    prices = played.captain.markets
    cheap = min((played.caught - better.caught).keys() & prices.keys(), key=prices.__getitem__, default=None)
    dear = max((better.caught - played.caught).keys() & prices.keys(), key=prices.__getitem__, default=None)
    if cheap and dear and 0 < prices[cheap] < prices[dear]:
        return Reason(
            "cheap_catch", {"cheap": cheap, "low": prices[cheap], "dear": dear, "high": prices[dear]}
        )
    return None


def _empty_waters(played: Turn, better: Turn) -> Reason | None:
    """A space with a cutter on it is not refilled, so no draw changes this."""
    tiles, more = played.under_fleet, better.under_fleet
    is_poorer = tiles < more and played.caught.total() <= better.caught.total()
    if is_poorer and played.before.time_tiles < WINTER:
        return Reason("empty_waters", {"tiles": tiles, "instead": more})
    return None
