"""Settles who wins the end of a game of two gangs, by trying every legal move that could matter."""

from collections.abc import Callable, Hashable, Iterable

from events.blackrock_city.bot.instinct import rides
from events.blackrock_city.state import Ring
from events.bots.evaluator import Evaluator

WORTH_ORDERING = 7
"""With so many rides left, it pays to ask the network which move to try first."""
ORDERING_COST = 4
"""Asking the network about a position takes as long as making so many moves."""
POLL_EVERY = 500


class OutOfWork(Exception):
    pass


def rides_left(ring: Ring) -> int:
    return sum(rides(gang.home) + (rides(gang.bid) if gang.bid else 0) for gang in ring.gangs)


class Solver:
    def __init__(
        self, evaluator: Evaluator[Ring], seat: int, work: int, keep_thinking: Callable[[], bool]
    ) -> None:
        self._evaluator, self._seat, self._keep_thinking = evaluator, seat, keep_thinking
        self._work = self._polled = work
        self._known: dict[Hashable, float] = {}

    def share(self, ring: Ring) -> float:
        """The seat's share of the win if both play perfectly. Raises OutOfWork."""
        if ring.over:
            winners = self._evaluator.game.result(ring, range(2)).winners
            return (self._seat in winners) / len(winners)
        key = _key(ring)
        if key not in self._known:
            self._known[key] = self._best(ring)
        return self._known[key]

    def _best(self, ring: Ring) -> float:
        wanted = float(ring.active == self._seat)
        best = 1 - wanted
        for after in self._in_order(ring):
            best = (max if wanted else min)(best, self.share(after))
            if best == wanted:
                break
        return best

    def _in_order(self, ring: Ring) -> Iterable[Ring]:
        evaluator, seat = self._evaluator, ring.active
        moves = evaluator.game.legal(ring, seat)
        if len(moves) == 1 or rides_left(ring) < WORTH_ORDERING:
            self._spend(len(moves))
            return (evaluator.after(ring, seat, move) for move in moves)
        self._spend(ORDERING_COST * (len(moves) + 8))
        rings = [evaluator.after(ring, seat, move) for move in moves]
        worth = evaluator.values(rings).worth[:, seat].tolist()
        return [rings[at] for at in sorted(range(len(rings)), key=lambda at: -worth[at])]

    def _spend(self, work: int) -> None:
        self._work -= work
        if self._work < self._polled - POLL_EVERY:
            self._polled = self._work
            if self._work < 0 or not self._keep_thinking():
                raise OutOfWork


def _key(ring: Ring) -> Hashable:
    """All that bears on who wins. Of the loot only the differences do, and of the attacks their order."""
    one, two = ring.gangs
    attacks = (one.last_attack > two.last_attack) - (one.last_attack < two.last_attack)
    loot = one.gold - two.gold, one.silver - two.silver, attacks, ring.silver, ring.prisoners
    board = ring.flipped, ring.active, ring.sheriff, ring.leader, ring.leader_town
    return one.home, one.bid, one.stance, two.home, two.bid, two.stance, loot, board
