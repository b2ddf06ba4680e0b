"""Turning the hourglass, and what it costs when it runs out (BC-13, BC-14)."""

from events.blackrock_city.bandits import Kind
from events.blackrock_city.facts import BanditReturned, GangPassed, HourglassRanOut
from events.blackrock_city.reducer import evolve
from events.blackrock_city.rounds import can_bid, pass_turn_on
from events.blackrock_city.state import Ring
from events.facts import HourglassTurned
from events.game import Draft
from events.refusal import N_, Refusal

LOST_FIRST: tuple[Kind, ...] = ("wounded", "wounded_crossed", "healthy", "healthy_crossed")


def objection(ring: Ring, seat: int) -> str | None:
    """Why this gang may not turn the hourglass now, if it may not."""
    if ring.hourglass_seconds is None:
        return N_("This table plays without the hourglass.")
    if seat == ring.active:
        return N_("You cannot turn the hourglass on yourself.")
    if ring.hourglass_spent:
        return N_("The hourglass is turned at most once a turn.")
    if not ring.gangs[seat].clocks:
        return N_("You have spent both your clocks.")
    return None


def turn(ring: Ring, seat: int, now: int) -> HourglassTurned:
    if reason := objection(ring, seat):
        raise Refusal("BC-13", reason)
    assert ring.hourglass_seconds is not None
    return HourglassTurned(seat, ring.active, deadline=now + ring.hourglass_seconds * 1000)


def runs(ring: Ring) -> bool:
    return ring.hourglass_by is not None


def run_out(ring: Ring) -> Draft[Ring]:
    bandit = ring.gangs[ring.active].home.first_of(LOST_FIRST)
    assert bandit, "a gang with nobody at home passes before it can be timed"
    draft = Draft(ring, evolve)
    draft.add(HourglassRanOut(ring.active, bandit))
    if not can_bid(draft.state, ring.active):
        draft.add(GangPassed(ring.active, forced=True))
        pass_turn_on(draft, ring.active + 1)
    return draft


def make_good(ring: Ring, expiry: HourglassRanOut) -> Draft[Ring]:
    draft = Draft(ring, evolve)
    draft.add(BanditReturned(expiry.gang, expiry.bandit))
    return draft
