"""Sets the ring up, and decides a move: its facts, or the rule that forbids it."""

from msgspec.structs import replace

from events.blackrock_city import hourglass
from events.blackrock_city.bandits import KINDS, Bandits
from events.blackrock_city.facts import GangPassed, GangPostponed, RoundBegan, TownsLaid, TurnBegan
from events.blackrock_city.reducer import evolve
from events.blackrock_city.robbery import place_bid
from events.blackrock_city.rounds import pass_turn_on
from events.blackrock_city.state import Ring
from events.blackrock_city.towns import TOWNS
from events.canonical import Json
from events.chance import Chance
from events.game import Draft
from events.refusal import N_, Refusal


def set_up(ring: Ring, chance: Chance) -> Draft[Ring]:
    start, *others = TOWNS
    draft = Draft(ring, evolve)
    draft.add(TownsLaid((start, *chance.shuffle("towns", others))))
    draft.add(RoundBegan(1))
    draft.add(TurnBegan(0))
    return draft


def to_branch(ring: Ring) -> Ring:
    return replace(ring, hourglass_by=None)


def resume(ring: Ring, chance: Chance) -> Draft[Ring]:
    """Nothing is hidden in the ring, so a branch has nothing to shuffle."""
    return Draft(ring, evolve)


def decide(ring: Ring, seat: int, move: Json, now: int, chance: Chance) -> Draft[Ring]:
    if ring.over:
        raise Refusal("BC-15", N_("The game is over."))
    draft = Draft(ring, evolve)
    if move["type"] == "hourglass":
        draft.add(hourglass.turn(ring, seat, now))
        return draft
    if seat != ring.active:
        raise Refusal("BC-3", N_("It is not your turn: play goes in seat order."))

    if move["type"] == "bid":
        place_bid(draft, seat, _allowed_bid(ring, seat, move))
    elif ring.gangs[seat].stance == "postponed":
        raise Refusal("BC-5", N_("You have postponed in this round, so now you must bid."))
    elif move["type"] == "postpone":
        draft.add(GangPostponed(seat))
    else:
        draft.add(GangPassed(seat, forced=False))
    pass_turn_on(draft, seat + 1)
    return draft


def _allowed_bid(ring: Ring, seat: int, move: Json) -> Bandits:
    bid = Bandits(*(move[kind] for kind in KINDS))
    if not bid.number:
        raise Refusal("BC-4", N_("A bid is at least one bandit."))
    if bid not in ring.gangs[seat].home:
        raise Refusal("BC-4", N_("You do not have those bandits at home."))
    if bid.number in ring.bids:
        raise Refusal(
            "BC-4", N_("Another gang has bid %(number)s in this round: yours must differ."), number=bid.number
        )
    return bid
