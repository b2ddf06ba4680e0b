"""What a position is worth, in points."""

from events.mare_balticum.bot.ledger import ledger
from events.mare_balticum.bot.waters import reach, time_left, to_buyers
from events.mare_balticum.chart import AMBER, HOLD_SIZE, SPECIES
from events.mare_balticum.scoring import tally
from events.mare_balticum.state import Season

SOLD = 0.8
"""What a fish in the hold is worth beside one in the warehouse, with a cutter in a harbour that wants it."""
SAILING = 0.07
"""What each sailing to such a harbour takes off that."""
UNDER_THE_KEEL = 0.4
ONE_SAILING_AWAY = 0.15
"""How much of a catch counts before it is made."""


def evaluate(season: Season, seat: int) -> float:
    """The captain's own points. Fleets hinder each other little, so rivals' are left out."""
    return _goods(season, seat) + _prospects(season, seat)


def standing(season: Season) -> tuple[float, ...]:
    return tuple(max(0.0, _goods(season, seat)) for seat in range(len(season.captains)))


def catches(season: Season, seat: int) -> tuple[dict[str, float], str | None]:
    """What catching each kind of tile would gain, and the fish that a full hold would lose for it."""
    captain = season.captains[seat]
    books, time = ledger(captain), time_left(season, seat)
    prices, far = books.prices, to_buyers(captain.cutters, tuple(season.demand.values()))
    gains = {
        fish: max(
            prices[fish] * time[far[fish] + 2] * (SOLD - SAILING * far[fish]), books.tax_relief - prices[fish]
        )
        for fish in SPECIES
    }
    discard = min(captain.hold, key=gains.__getitem__) if len(captain.hold) == HOLD_SIZE else None
    if discard:
        gains = {fish: gain - gains[discard] for fish, gain in gains.items()}
    gains[AMBER] = prices[AMBER]
    return gains, discard


def _goods(season: Season, seat: int) -> float:
    """The warehouse, and the hold as far as it is likely to be sold."""
    captain = season.captains[seat]
    if season.phase == "over" or not captain.cutters:
        return tally(captain).total
    books = ledger(captain)
    time, far = time_left(season, seat), to_buyers(captain.cutters, tuple(season.demand.values()))
    afloat = sum(
        books.prices[fish] * time[far[fish] + 1] * (SOLD - SAILING * far[fish]) for fish in captain.hold
    )
    return books.banked + books.promised * time[4] + afloat


def _prospects(season: Season, seat: int) -> float:
    """The best three catches within reach."""
    if season.phase == "over":
        return 0.0
    fleet, gains = season.captains[seat].cutters, catches(season, seat)[0]
    within_reach = [
        share * gains[tile]
        for share, spaces in ((UNDER_THE_KEEL, fleet), (ONE_SAILING_AWAY, reach(fleet)))
        for space in spaces
        for tile in season.sea.get(space, ())
        if gains[tile] > 0
    ]
    return time_left(season, seat)[3] * sum(sorted(within_reach)[-3:])
