"""What bids bring about: the sheriff's ride, hits, and a round's resolution (BC-7 to BC-12)."""

from typing import Literal

from events.blackrock_city import facts
from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS, clockwise
from events.game import Draft


def place_bid(draft: Draft[Ring], seat: int, bandits: Bandits) -> None:
    draft.add(facts.BidMade(seat, bandits))
    if bandits.uncrossed:
        draft.add(facts.SheriffRode(bandits.uncrossed, clockwise(draft.state.sheriff, bandits.uncrossed)))
        if draft.state.sheriff == draft.state.leader_town:
            _hit(draft, draft.state.leader, "sheriff")


def resolve(draft: Draft[Ring]) -> None:
    """Resolves a round in which at least one gang has bid."""
    ring = draft.state
    bidders = ring.bids
    highest, *lower = sorted(bidders, reverse=True)
    winner, lowest = bidders[highest], min(lower, default=None)
    town = clockwise(ring.leader_town, highest - (lowest or 0))
    draft.add(facts.LeaderRode(winner, highest, lowest, ring.leader_town, town))

    bids = [gang.bid or Bandits() for gang in ring.gangs]
    wounded = tuple(bid.healthy + bid.healthy_crossed for bid in bids)
    draft.add(facts.BidsCameHome(wounded, died=tuple(bid.wounded + bid.wounded_crossed for bid in bids)))

    if town == ring.sheriff:
        draft.add(facts.RobberyFoiled(winner, town, "sheriff"))
    elif not lower and town in ring.flipped:
        draft.add(facts.RobberyFoiled(winner, town, "lone_bid"))
    else:
        _rob(draft, winner, town)
    if lower and ring.silver:
        draft.add(facts.SilverTaken(bidders[lower[0]]))


def _rob(draft: Draft[Ring], winner: int, position: int) -> None:
    ring = draft.state
    town, home = TOWNS[ring.towns[position]], ring.gangs[winner].home
    reward = town.back if position in ring.flipped else town.front
    healed_crossed = min(reward.heal, home.wounded_crossed)
    healed = min(reward.heal - healed_crossed, home.wounded)
    prisoners = min(reward.prisoners, ring.prisoners)
    draft.add(facts.TownRobbed(winner, position, reward.gold, prisoners, healed, healed_crossed))
    if reward.ambush:
        for seat in range(len(ring.gangs)):
            if seat != winner:
                _hit(draft, seat, "ambush")


def _hit(draft: Draft[Ring], seat: int, cause: Literal["sheriff", "ambush"]) -> None:
    draft.add(facts.GangHit(seat, cause, draft.state.gangs[seat].home.first_of(KINDS)))
