"""Whether play can go on from a position. Each test may rely on those before it."""

from collections.abc import Iterator

from events.blackrock_city.bandits import Bandits
from events.blackrock_city.rounds import can_bid
from events.blackrock_city.state import Gang, Ring
from events.blackrock_city.towns import CLOCKS, GANG, PRISONERS, SILVER, TOWNS
from events.canonical import Json

MOST_ROUNDS = 1000
"""Far more than the bandits can last."""
RICHEST_TOWN = max(side.gold for town in TOWNS.values() for side in (town.front, town.back))


def soundness(ring: Ring, seats: int, options: Json) -> Iterator[tuple[str, bool]]:
    positions = range(len(TOWNS))
    yield "gangs", len(ring.gangs) == seats
    yield "hourglass_seconds", ring.hourglass_seconds == options["hourglass_seconds"]
    yield "over", not ring.over
    yield "round", 1 <= ring.round <= MOST_ROUNDS
    yield "towns", sorted(ring.towns) == sorted(TOWNS) and ring.towns[0] == next(iter(TOWNS))
    yield "flipped", list(ring.flipped) == [position for position in positions if position in ring.flipped]
    yield "sheriff", ring.sheriff in positions
    yield "leader", ring.leader in range(seats) and ring.leader_town in positions
    for gang in ring.gangs:
        yield from _gang(ring, gang)
    yield "bid", len(ring.bids) == sum(gang.stance == "bid" for gang in ring.gangs)
    yield "silver", ring.silver >= 0 and ring.silver + sum(gang.silver for gang in ring.gangs) == SILVER
    recruits = sum(max(0, _everyone(gang).uncrossed - GANG.uncrossed) for gang in ring.gangs)
    yield "prisoners", 0 <= ring.prisoners <= PRISONERS - recruits
    yield "active", ring.active in range(seats) and can_bid(ring, ring.active)
    yield "active", ring.gangs[ring.active].stance in ("waiting", "postponed")


def _everyone(gang: Gang) -> Bandits:
    return gang.home + (gang.bid or Bandits())


def _gang(ring: Ring, gang: Gang) -> Iterator[tuple[str, bool]]:
    everyone = _everyone(gang)
    yield "home", min(gang.home.counts) >= 0 and everyone.number - everyone.uncrossed <= GANG.healthy_crossed
    yield "stance", (gang.stance == "bid") == (gang.bid is not None)
    yield "bid", gang.bid is None or (min(gang.bid.counts) >= 0 and gang.bid.number > 0)
    yield "clocks", 0 <= gang.clocks <= CLOCKS
    yield "last_attack", 0 <= gang.last_attack < ring.round
    yield "gold", 0 <= gang.gold <= RICHEST_TOWN * gang.last_attack
    yield "silver", gang.silver >= 0
