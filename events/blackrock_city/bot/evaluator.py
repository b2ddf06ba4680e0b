"""Blackrock City's positions and moves, for the network."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from random import Random

import numpy as np

from events.blackrock_city.bot.endgame import OutOfWork, Solver, rides_left
from events.blackrock_city.bot.features import features
from events.blackrock_city.bot.instinct import PASS, POSTPONE, bids_from
from events.blackrock_city.bot.tree import searched
from events.blackrock_city.state import Ring
from events.bots.brain import Candidate
from events.bots.evaluator import Evaluator, Values, candidates_of, until_the_first_no
from events.bots.network import Array
from events.canonical import Json

POSITIONS = 2500
"""How many a search looks at, for each unit of effort."""
SOLVING = 10_000
"""How many moves it may then make in trying to settle an endgame."""
PATIENT = 3.5
"""Beyond this effort nobody waits for a move, and the work of solving grows with its square."""
SOLVABLE = 22
"""With more rides left than this, it does not try."""
GUESSES = 3
"""They differ only in a branch, whose log does not show who took the early loot."""


class RingEvaluator(Evaluator[Ring]):
    features = staticmethod(features)
    carelessness = 0.11
    strong_effort = 3.0
    noise = 1.0

    def is_over(self, state: Ring) -> bool:
        return state.over

    def options(self, state: Ring, seat: int) -> list[tuple[Json, Ring]]:
        """Without the bids that send a wounded bandit to his death while a healthy one stays at home."""
        gang, taken = state.gangs[seat], state.bids
        moves = [move for number, _, move in bids_from(gang.home.counts) if number not in taken]
        if gang.stance == "waiting":
            moves += POSTPONE, PASS
        return [(move, self.after(state, seat, move)) for move in moves]

    def first_thoughts(self, states: Sequence[Ring], seats: Sequence[int]) -> Array:
        return self.values(states).worth[np.arange(len(states)), seats]

    def settle_on(self, state: Ring, seat: int, best_first: Sequence[Json], dice: Random) -> Json:
        """When all the others have passed from the start, a pass would share the win, and spoil the game."""
        rivals = state.gangs[:seat] + state.gangs[seat + 1 :]
        must_bid = state.round == 1 and all(rival.stance == "passed" for rival in rivals)
        return next(move for move in best_first if move["type"] == "bid" or not must_bid)

    def search(
        self,
        guess: Callable[[Random], Ring],
        seat: int,
        dice: Random,
        effort: float,
        keep_thinking: Callable[[], bool],
        also: Sequence[Json] = (),
    ) -> list[Candidate]:
        keep_thinking = until_the_first_no(keep_thinking)
        guesses = Counter(guess(dice) for _ in range(GUESSES))
        moves = self.game.legal(next(iter(guesses)), seat)
        total: Array = np.zeros(())
        for ring, times in guesses.items():
            share, rings = times / GUESSES, [self.after(ring, seat, move) for move in moves]
            estimate = searched(self, seat, rings, round(POSITIONS * effort * share), keep_thinking)
            win = estimate.win.copy()
            if len(ring.gangs) == 2 and not self.resigned and rides_left(ring) <= SOLVABLE:
                work = SOLVING * effort * max(1, effort / PATIENT) * share
                solver = Solver(self, seat, round(work), keep_thinking)
                with suppress(OutOfWork):
                    for move in np.argsort(-estimate.worth[:, seat], kind="stable"):
                        win[move, seat] = solver.share(rings[move])
            total = total + share * np.stack([win, estimate.scores, estimate.win])
        win, scores, estimated = total
        # Of moves that are sure to win, or to lose, prefer the one that leaves a rival most to get wrong.
        order = np.lexsort((-Values(estimated, scores).worth[:, seat], -win[:, seat].round(2)))
        return candidates_of([(moves[move],) for move in order], Values(win[order], scores[order]), seat)
