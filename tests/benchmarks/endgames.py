"""Does the advice keep a won endgame of two gangs? A plain search that shares no code with it decides.

python -m tests.benchmarks.endgames [--positions N] [--effort E]
"""

import argparse
import time
from itertools import count, islice
from random import Random
from statistics import mean

from events.bots.analysis import candidates
from service.review.analysis.advice import EFFORT
from tests.benchmarks.arena import easy, medium, played_on
from tests.support.games import started

MOST_POSITIONS = 150_000


def winning_moves(table, most_positions):
    """Raises OverflowError if it cannot tell."""
    game, seat, known = table.game, table.state.active, {}

    def wins(ring):
        if ring.over:
            return game.result(ring, range(2)).winners == (seat,)
        if ring not in known:
            if len(known) >= most_positions:
                raise OverflowError
            after = (game.decide(ring, ring.active, m, 0, None).state for m in game.legal(ring, ring.active))
            known[ring] = (any if ring.active == seat else all)(map(wins, after))
        return known[ring]

    return [move for move in table.legal(seat) if wins(game.decide(table.state, seat, move, 0, None).state)]


def won_endgames(most_positions=MOST_POSITIONS):
    """Yields (history, the moves that keep the win) wherever some moves do and some do not."""
    for seed in count():
        players = [(easy, medium)[seed % 2]] * 2
        *histories, _ = played_on(started("blackrock-city", 2, seed=seed), players, Random(seed))
        for history in reversed(histories):
            try:
                winning = winning_moves(history.table, most_positions)
            except OverflowError:
                break
            if 0 < len(winning) < len(history.table.legal(history.table.state.active)):
                yield history, winning


def main():
    parser = argparse.ArgumentParser(description="Does the advice keep a won endgame?")
    parser.add_argument("--positions", type=int, default=200)
    parser.add_argument("--effort", type=float, default=EFFORT, help="default: the advice's")
    options = parser.parse_args()
    kept, seconds = 0, []
    for history, winning in islice(won_endgames(), options.positions):
        began = time.process_time()
        kept += candidates(history, history.table.state.active, effort=options.effort)[0].move in winning
        seconds.append(time.process_time() - began)
    print(f"kept {kept} of {len(seconds)}; CPU seconds: mean {mean(seconds):.2f}, most {max(seconds):.2f}")


if __name__ == "__main__":
    main()
