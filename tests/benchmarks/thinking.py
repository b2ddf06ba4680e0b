"""How long the bots take over a move when nobody stops them, in CPU time.

python -m tests.benchmarks.thinking [--games N]
"""

import argparse
import time
from itertools import pairwise
from random import Random
from statistics import median

from events.bots import choose
from events.bots.analysis import chances
from events.games import GAMES
from events.table.view import Log, view
from tests.benchmarks.arena import easy, played_on
from tests.support.games import started

EVERY = 7
"""One position in so many is timed."""


def timed(level, history):
    """Seconds for the move, and the longest that the bot went without asking whether to stop."""
    seat = history.table.waiting_for[0]
    seen, marks = view(history, seat), [time.process_time()]
    choose(level, seen, Log(history, seat), Random(0), lambda: not marks.append(time.process_time()))
    marks.append(time.process_time())
    return marks[-1] - marks[0], max(later - earlier for earlier, later in pairwise(marks))


def main():
    parser = argparse.ArgumentParser(description="CPU time of a bot's move, as a Markdown table.")
    parser.add_argument("--games", type=int, default=1, help="at each number of seats")
    games = parser.parse_args().games
    print("| game | what | positions | median ms | longest ms |\n" + "| --- " * 5 + "|")
    for game in GAMES.values():
        times = {
            "easy move": [],
            "medium move": [],
            "strong move": [],
            "longest gap between a move's polls": [],
            "chances": [],
        }
        for seats, seed in ((seats, seed) for seats in game.seats for seed in range(games)):
            start = started(game.id, seats, seed=seed)
            for history in list(played_on(start, [easy] * seats, Random(seed)))[:-1:EVERY]:
                began = time.process_time()
                chances(history.table)
                stood = time.process_time() - began
                measured = (
                    timed("easy", history)[0],
                    timed("medium", history)[0],
                    *timed("strong", history),
                    stood,
                )
                for seconds, column in zip(measured, times.values(), strict=True):
                    column.append(1000 * seconds)
        for what, column in times.items():
            print(f"| {game.title} | {what} | {len(column)} | {median(column):.2f} | {max(column):.2f} |")


if __name__ == "__main__":
    main()
