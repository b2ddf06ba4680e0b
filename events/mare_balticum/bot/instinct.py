"""A captain's rules of thumb: do whatever brings the most points for each action it takes."""

from random import Random

from events.canonical import Json
from events.mare_balticum.bot.ledger import ledger
from events.mare_balticum.bot.tokens import token
from events.mare_balticum.bot.waters import DISTANCE, reach, time_left, to_buyers, to_harbours
from events.mare_balticum.chart import AMBER, HARBOURS, HOLD_SIZE, SEA, SPECIES
from events.mare_balticum.legal import launch_spaces
from events.mare_balticum.state import Season

SOLD = 0.8
"""What a fish in the hold is worth beside one in the warehouse, with a cutter in a harbour that wants it."""
SAILING = 0.07
"""What each sailing to such a harbour takes off that."""
WHIM = 0.15
"""How far, in points, the dice may sway a choice."""


def instinct(season: Season, seat: int, dice: Random) -> Json:
    if season.phase == "actions":
        return _action(season, seat, dice)
    if season.phase == "company":
        return token(season, seat, dice)
    if season.phase == "harbour":
        harbour = max(HARBOURS, key=lambda harbour: _promise(season, harbour) + dice.random())
        return {"type": "choose_harbour", "harbour": harbour}
    spaces = launch_spaces(season.captains[seat])
    return {"type": "launch", "to": max(spaces, key=lambda space: len(season.sea[space]) + dice.random())}


def _promise(season: Season, harbour: str) -> float:
    """The fish nearby that this harbour wants, shared with the fleets that are there already."""
    nearby = sum(
        (1.0 if tile in season.demand[harbour] else 0.4) / DISTANCE[harbour][space]
        for space, tiles in season.sea.items()
        for tile in tiles
        if DISTANCE[harbour][space] <= 3
    )
    return nearby / (1 + sum(captain.home == harbour for captain in season.captains))


def _catches(season: Season, seat: int) -> tuple[dict[str, float], str | None]:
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


def _action(season: Season, seat: int, dice: Random) -> Json:
    captain, sea, roll = season.captains[seat], season.sea, dice.random
    fleet, hold, prices = captain.cutters, captain.hold, ledger(captain).prices
    time = time_left(season, seat)
    gains, discard = _catches(season, seat)

    best: tuple[float, Json] = (0.0, {"type": "end_turn"})
    uses = dict.fromkeys(fleet, 0.0)
    for space in fleet:
        for tile in sea.get(space, ()):
            uses[space] += gains[tile]
            if gains[tile] > 0 and (rate := gains[tile] + WHIM * roll()) > best[0]:
                overboard = None if tile == AMBER else discard
                best = rate, {"type": "fish", "space": space, "tile": tile, "discard": overboard}

    heading, pull = None, 0.0
    for harbour, sailings in to_harbours(fleet).items():
        if cargo := [prices[fish] for fish in hold if fish in season.demand[harbour]]:
            # Selling can wait, unless the hold is filling up or winter is near.
            urgency = 1 - 0.8 * time[sailings + 4] + 0.06 * len(hold)
            rate = (sum(cargo) * urgency + 0.1 * len(cargo)) * time[sailings + 1] / (sailings + 1)
            if not sailings:
                uses[harbour] = 2 * rate
                if rate > best[0]:
                    best = rate, {"type": "unload", "harbour": harbour}
            elif rate > pull:
                heading, pull = harbour, rate

    if time[2]:
        for to, origins in reach(fleet).items():
            rate = 0.0
            if to in SEA and (tiles := sea[to]):
                first, last = gains[tiles[0]], gains[tiles[-1]]
                rate = time[2] * max(first / 2, last / 2, (first + last) / 3 if len(tiles) > 1 else 0)
            if heading and DISTANCE[heading][to] < to_harbours(fleet)[heading]:
                rate = max(rate, pull) + 0.5 * min(rate, pull)
            rate += WHIM * roll()
            if rate > best[0]:
                origin = min(origins, key=lambda space: uses[space] - 0.05 * DISTANCE[to][space])
                rate -= 0.25 * max(0.0, uses[origin])
                if rate > best[0]:
                    best = rate, {"type": "sail", "from": origin, "to": to}
    return best[1]
