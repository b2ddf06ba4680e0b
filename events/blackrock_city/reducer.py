"""Applies facts to a position. It checks no rule and shuffles nothing."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from events.blackrock_city import facts
from events.blackrock_city.bandits import Bandits
from events.blackrock_city.state import Gang, Ring
from events.facts import Fact, GameEnded, HourglassTurned


def evolve(ring: Ring, fact: Fact) -> Ring:
    return REDUCERS[type(fact)](ring, fact)


def _gangs(ring: Ring, seat: int, **changes: Any) -> tuple[Gang, ...]:
    gangs = list(ring.gangs)
    gangs[seat] = replace(gangs[seat], **changes)
    return tuple(gangs)


def _decided(ring: Ring, seat: int, **changes: Any) -> Ring:
    return replace(ring, gangs=_gangs(ring, seat, **changes), hourglass_by=None, hourglass_spent=False)


def _bid_made(ring: Ring, fact: facts.BidMade) -> Ring:
    home = ring.gangs[fact.gang].home - fact.bandits
    return _decided(ring, fact.gang, home=home, bid=fact.bandits, stance="bid")


def _gang_hit(ring: Ring, fact: facts.GangHit) -> Ring:
    if fact.bandit is None:
        return ring
    victim = Bandits.one(fact.bandit)
    home = ring.gangs[fact.gang].home - victim + victim.after_wounds()
    return replace(ring, gangs=_gangs(ring, fact.gang, home=home))


def _leader_rode(ring: Ring, fact: facts.LeaderRode) -> Ring:
    gangs = _gangs(ring, fact.gang, last_attack=ring.round)
    return replace(ring, gangs=gangs, leader=fact.gang, leader_town=fact.to)


def _bids_came_home(ring: Ring, fact: facts.BidsCameHome) -> Ring:
    gangs = tuple(
        replace(gang, home=gang.home + gang.bid.after_wounds(), bid=None) if gang.bid else gang
        for gang in ring.gangs
    )
    return replace(ring, gangs=gangs)


def _town_robbed(ring: Ring, fact: facts.TownRobbed) -> Ring:
    gang = ring.gangs[fact.gang]
    healed = Bandits(fact.healed, fact.healed_crossed)
    home = gang.home + Bandits(wounded=fact.prisoners) + healed - healed.after_wounds()
    return replace(
        ring,
        gangs=_gangs(ring, fact.gang, home=home, gold=gang.gold + fact.gold),
        prisoners=ring.prisoners - fact.prisoners,
        flipped=tuple(sorted({*ring.flipped, fact.town})),
    )


def _silver_taken(ring: Ring, fact: facts.SilverTaken) -> Ring:
    gangs = _gangs(ring, fact.gang, silver=ring.gangs[fact.gang].silver + 1)
    return replace(ring, gangs=gangs, silver=ring.silver - 1)


def _round_ended(ring: Ring, fact: facts.RoundEnded) -> Ring:
    return replace(ring, gangs=tuple(replace(gang, stance="waiting") for gang in ring.gangs))


def _hourglass_turned(ring: Ring, fact: HourglassTurned) -> Ring:
    gangs = _gangs(ring, fact.turner, clocks=ring.gangs[fact.turner].clocks - 1)
    return replace(ring, gangs=gangs, hourglass_by=fact.turner, hourglass_spent=True)


def _hourglass_ran_out(ring: Ring, fact: facts.HourglassRanOut) -> Ring:
    home = ring.gangs[fact.gang].home - Bandits.one(fact.bandit)
    return replace(ring, gangs=_gangs(ring, fact.gang, home=home), hourglass_by=None)


def _bandit_returned(ring: Ring, fact: facts.BanditReturned) -> Ring:
    home = ring.gangs[fact.gang].home + Bandits.one(fact.bandit)
    return replace(ring, gangs=_gangs(ring, fact.gang, home=home))


REDUCERS: dict[type[Fact], Callable[[Ring, Any], Ring]] = {
    facts.TownsLaid: lambda ring, fact: replace(ring, towns=fact.towns),
    facts.TurnBegan: lambda ring, fact: replace(ring, active=fact.gang),
    facts.BidMade: _bid_made,
    facts.GangPostponed: lambda ring, fact: _decided(ring, fact.gang, stance="postponed"),
    facts.GangPassed: lambda ring, fact: _decided(ring, fact.gang, stance="passed"),
    facts.SheriffRode: lambda ring, fact: replace(ring, sheriff=fact.to),
    facts.GangHit: _gang_hit,
    facts.LeaderRode: _leader_rode,
    facts.BidsCameHome: _bids_came_home,
    facts.RobberyFoiled: lambda ring, fact: ring,
    facts.TownRobbed: _town_robbed,
    facts.SilverTaken: _silver_taken,
    facts.RoundEnded: _round_ended,
    facts.RoundBegan: lambda ring, fact: replace(ring, round=fact.round),
    HourglassTurned: _hourglass_turned,
    facts.HourglassRanOut: _hourglass_ran_out,
    facts.BanditReturned: _bandit_returned,
    GameEnded: lambda ring, fact: replace(ring, over=True),
}
