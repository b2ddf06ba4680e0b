"""The moves that a captain may make."""

from itertools import combinations

from events.canonical import Json
from events.mare_balticum.chart import (
    AMBER,
    HARBOURS,
    HOLD_SIZE,
    NEIGHBOURS,
    SEA,
    SPECIES,
    TOKEN_VALUES,
    sailings,
    touching,
)
from events.mare_balticum.state import Captain, Season, Tiles, waiting_for


def legal(season: Season, seat: int) -> list[Json]:
    if seat not in waiting_for(season):
        return []
    captain = season.captains[seat]
    if season.phase == "harbour":
        return [{"type": "choose_harbour", "harbour": harbour} for harbour in HARBOURS]
    if season.phase == "launch":
        return [{"type": "launch", "to": space} for space in launch_spaces(captain)]
    if season.phase == "company":
        return _tokens(captain)
    return _actions(season, captain)


def berths(captain: Captain) -> list[str]:
    """The sea spaces by the home harbour that still lack one of the captain's cutters."""
    return sorted(s for s in NEIGHBOURS[captain.home or ""] if s in SEA and s not in captain.cutters)


def launch_spaces(captain: Captain) -> list[str]:
    return berths(captain) or sorted(
        s for s in touching(captain.cutters) if s in SEA and s not in captain.cutters
    )


def needs_room(captain: Captain, tile: str) -> bool:
    return tile != AMBER and len(captain.hold) == HOLD_SIZE


def wanted(season: Season, captain: Captain, harbour: str) -> Tiles:
    return tuple(fish for fish in captain.hold if fish in season.demand[harbour])


def tax_payments(captain: Captain) -> list[tuple[Tiles, Tiles]]:
    """Every (from the hold, from the warehouse) that pays the tax."""
    stored_fish = [tile for tile in captain.warehouse if tile != AMBER]
    payments: set[tuple[Tiles, Tiles]] = {
        (hold, warehouse)
        for from_hold in range(3)
        for hold in set(combinations(captain.hold, from_hold))
        for warehouse in set(combinations(stored_fish, 2 - from_hold))
    }
    if captain.warehouse.count(AMBER) >= 2:
        payments.add(((), (AMBER, AMBER)))
    if not payments and len(captain.markets) == len(SPECIES):
        payments.add((captain.hold, captain.warehouse))
    return sorted(payments)


def _actions(season: Season, captain: Captain) -> list[Json]:
    moves: list[Json] = [
        {"type": "sail", "from": origin, "to": to} for origin, to in sailings(captain.cutters)
    ]
    for space in captain.cutters:
        if space in HARBOURS:
            if wanted(season, captain, space):
                moves.append({"type": "unload", "harbour": space})
            continue
        for tile in dict.fromkeys(season.sea[space]):
            discards = dict.fromkeys(captain.hold) if needs_room(captain, tile) else [None]
            moves.extend({"type": "fish", "space": space, "tile": tile, "discard": fish} for fish in discards)
    moves.append({"type": "end_turn"})
    return moves


def _tokens(captain: Captain) -> list[Json]:
    moves: list[Json] = [
        {"type": "place_token", "market": market, "value": value}
        for market in SPECIES
        if market not in captain.markets
        for value in TOKEN_VALUES
        if value not in captain.markets.values()
    ]
    if not captain.tax_paid:
        moves.extend(
            {"type": "pay_tax", "hold": list(hold), "warehouse": list(warehouse)}
            for hold, warehouse in tax_payments(captain)
        )
    return moves
