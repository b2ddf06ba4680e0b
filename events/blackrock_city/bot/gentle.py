"""The gentle gang. It keeps clear of the sheriff, but never waits to hear a bid, and spares no bandits."""

from random import Random

from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.bot.instinct import bids_from
from events.blackrock_city.facts import GangHit, RobberyFoiled
from events.blackrock_city.preview import preview
from events.blackrock_city.scoring import rank
from events.blackrock_city.state import Ring
from events.canonical import Json

USUAL_BID = 3
SHOWING_OFF = 2
"""How many more bandits it bids while it has the most loot."""
WHIM = 2.5
"""How far, in bandits, the dice may sway a bid."""


def gentle(ring: Ring, seat: int, dice: Random) -> Json:
    is_ahead = all(rank(ring.gangs[seat]) >= rank(gang) for gang in ring.gangs)
    wanted = USUAL_BID + SHOWING_OFF * is_ahead
    bids = [
        (number, move)
        for number, _, move in bids_from(ring.gangs[seat].home.counts)
        if number not in ring.bids
    ]
    bids.sort(key=lambda bid: abs(bid[0] - wanted) + WHIM * dice.random())
    return dict(next((move for _, move in bids if not _backfires(ring, seat, move)), bids[0][1]))


def _backfires(ring: Ring, seat: int, move: Json) -> bool:
    """Whether the board's own forecast warns against it."""
    ahead = preview(ring, seat, Bandits(*(move[kind] for kind in KINDS)))
    sure = ahead.at_once + (ahead.resolution if ahead.certain else [])
    return any(isinstance(fact, GangHit | RobberyFoiled) and fact.gang == seat for fact in sure)
