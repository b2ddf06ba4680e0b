"""Company tokens. The bot's private dice have a say in every number, so that rivals cannot work it out."""

from random import Random

from events.canonical import Json
from events.mare_balticum.bot.ledger import ledger, open_tokens
from events.mare_balticum.bot.waters import time_left, to_buyers
from events.mare_balticum.chart import SPECIES
from events.mare_balticum.legal import tax_payments
from events.mare_balticum.state import Captain, Season

TASTE = 1.5
"""How far, in fish, the dice usually sway the forecast for a species."""
CHEAP_TAX = 1.0


def token(season: Season, seat: int, dice: Random) -> Json:
    payment, markets = cheapest_tax(season.captains[seat]), placements(season, seat, dice)
    return payment[1] if payment and (payment[0] <= CHEAP_TAX or not markets) else markets[0]


def placements(season: Season, seat: int, dice: Random) -> list[Json]:
    """A token for each open market, higher where more fish are expected, in an order that tells nothing."""
    captain = season.captains[seat]
    far = to_buyers(captain.cutters, tuple(season.demand.values()))
    future = time_left(season, seat)[9]

    def forecast(fish: str) -> float:
        promised = 1.0 if fish in (captain.contract or ()) else 0.0
        to_come = future * (promised - 0.4 * far[fish])
        return captain.warehouse.count(fish) + 0.8 * captain.hold.count(fish) + to_come + dice.gauss(0, TASTE)

    markets = sorted((fish for fish in SPECIES if fish not in captain.markets), key=forecast)
    moves: list[Json] = [
        {"type": "place_token", "market": market, "value": value}
        for market, value in zip(markets, open_tokens(captain.markets), strict=True)
    ]
    dice.shuffle(moves)
    return moves


def cheapest_tax(captain: Captain) -> tuple[float, Json] | None:
    """The cost in points and the move, if the safe can be played."""
    if captain.tax_paid:
        return None
    prices = ledger(captain).prices
    costs = [
        (sum(0.7 * prices[fish] - 0.1 for fish in hold) + sum(prices[tile] for tile in stored), hold, stored)
        for hold, stored in tax_payments(captain)
    ]
    if not costs:
        return None
    cost, hold, stored = min(costs)
    return cost, {"type": "pay_tax", "hold": list(hold), "warehouse": list(stored)}
