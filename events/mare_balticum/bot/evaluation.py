"""What a position is worth, in points."""

from events.mare_balticum.bot.ledger import ledger
from events.mare_balticum.bot.waters import time_left, to_buyers
from events.mare_balticum.state import Season


def goods(season: Season, seat: int) -> float:
    """The warehouse, and the hold as far as it is likely to be sold."""
    captain = season.captains[seat]
    books = ledger(captain)
    if not captain.hold:
        return books.banked
    time, far = time_left(season, seat), to_buyers(captain.cutters, tuple(season.demand.values()))
    return books.banked + sum(
        books.prices[fish] * time[far[fish] + 1] * (0.8 - 0.07 * far[fish]) for fish in captain.hold
    )


def standing(season: Season) -> tuple[float, ...]:
    return tuple(goods(season, seat) for seat in range(len(season.captains)))
