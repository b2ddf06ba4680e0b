"""What a captain's goods are worth: prices, the tax still to pay, and the contract."""

from functools import lru_cache

import msgspec

from events.mare_balticum.chart import AMBER, SPECIES, TOKEN_VALUES
from events.mare_balticum.scoring import CONTRACT_BONUS, FISH_PER_CONTRACT
from events.mare_balticum.state import Captain, Tiles

TAX = 2
TAX_TILE = 1.0
"""The most that one tile of the tax should cost: an amber, or the action that catches a poor fish."""
COMMITMENT = 0.6
"""How far an open market's price leans from the average token towards the one it would get today."""


class Ledger(msgspec.Struct, frozen=True, gc=False):
    prices: dict[str, float]
    """What one more tile in the warehouse would bring."""
    banked: float
    """The warehouse, less the tax, and the contract once it is met."""
    promised: float
    """What is done of a contract that is not yet met."""
    tax_relief: float
    """What one more worthless fish would save on the tax."""


def ledger(captain: Captain) -> Ledger:
    markets = tuple(captain.markets.items())
    return _ledger(captain.hold, captain.warehouse, markets, captain.tax_paid, captain.contract)


def open_tokens(markets: dict[str, int]) -> list[int]:
    return [value for value in TOKEN_VALUES if value not in markets.values()]


@lru_cache(maxsize=16384)
def _ledger(
    hold: Tiles,
    warehouse: Tiles,
    markets: tuple[tuple[str, int], ...],
    tax_paid: bool,
    contract: tuple[str, str] | None,
) -> Ledger:
    prices = _prices(dict(markets), hold + warehouse)
    banked = sum(prices[tile] for tile in warehouse)
    promised = relief = 0.0
    if not tax_paid:
        cheapest = sorted([TAX_TILE] * TAX + [prices[tile] for tile in hold + warehouse if tile != AMBER])
        banked -= sum(cheapest[:TAX])
        relief = cheapest[TAX - 1]
    if contract:
        short = {fish: max(0, FISH_PER_CONTRACT - warehouse.count(fish)) for fish in contract}
        missing, amber = sum(short.values()), warehouse.count(AMBER)
        step = CONTRACT_BONUS / (FISH_PER_CONTRACT * len(contract))
        lacking = max(0, missing - amber)
        earned = CONTRACT_BONUS - min(missing, amber) - lacking * step
        for fish in contract:
            if short[fish]:
                prices[fish] += step if lacking else 1
        if lacking:
            promised, prices[AMBER] = earned, step
        else:
            banked += earned
    return Ledger(prices, banked, promised, relief)


def _prices(markets: dict[str, int], caught: Tiles) -> dict[str, float]:
    prices: dict[str, float] = {AMBER: 1.0, **markets}
    tokens = open_tokens(markets)
    counts = {fish: caught.count(fish) for fish in SPECIES if fish not in markets}
    ranked = sorted(counts.values())
    for fish, count in counts.items():
        first, tied = ranked.index(count), ranked.count(count)
        today = sum(tokens[first : first + tied]) / tied
        prices[fish] = COMMITMENT * today + (1 - COMMITMENT) * sum(tokens) / len(tokens)
    return prices
