"""The order of turns, and the end of a round or of the game (BC-3, BC-15)."""

from events.blackrock_city.facts import GangPassed, RoundBegan, RoundEnded, TurnBegan
from events.blackrock_city.robbery import resolve
from events.blackrock_city.scoring import result
from events.blackrock_city.state import Ring
from events.facts import GameEnded
from events.game import Draft


def can_bid(ring: Ring, seat: int) -> bool:
    taken = ring.bids
    return any(number not in taken for number in range(1, ring.gangs[seat].home.number + 1))


def pass_turn_on(draft: Draft[Ring], first: int) -> None:
    """Finds the next gang with a decision, from seat `first` onwards; with none left, the round ends."""
    seats = len(draft.state.gangs)
    for seat in ((first + offset) % seats for offset in range(seats)):
        if draft.state.gangs[seat].stance in ("bid", "passed"):
            continue
        if can_bid(draft.state, seat):
            draft.add(TurnBegan(seat))
            return
        draft.add(GangPassed(seat, forced=True))
    _end_round(draft)


def _end_round(draft: Draft[Ring]) -> None:
    anyone_bid = bool(draft.state.bids)
    if anyone_bid:
        resolve(draft)
    draft.add(RoundEnded(draft.state.round))
    ring = draft.state
    if anyone_bid and any(gang.home.number for gang in ring.gangs):
        draft.add(RoundBegan(ring.round + 1))
        pass_turn_on(draft, ring.leader)
    else:
        draft.add(GameEnded(result(ring, range(len(ring.gangs)))))
