"""How fast stored events fold into a table's state: `python -m tests.benchmarks.folding`.

It times decoding each event's bytes and the reducer, by CPU time, and takes the median of the runs.
"""

import statistics
import time
from functools import reduce

from events.games import GAMES
from events.table.reducer import evolve
from service.store.entries import entry_of, event_in
from tests.support.games import finished_game

GOAL = 70_000
TABLES = 20
RUNS = 21


def measure(game):
    seats = GAMES[game].seats
    histories = [finished_game(game, seats[seed % len(seats)], seed=seed) for seed in range(TABLES)]
    streams = [[entry_of(event) for event in history.events] for history in histories]
    moves = sum("move" in event.data for history in histories for event in history.events)
    seconds = []
    for _ in range(RUNS):
        start = time.process_time()
        tables = [reduce(evolve, map(event_in, stream), None) for stream in streams]
        seconds.append(time.process_time() - start)
        assert tables == [history.table for history in histories]
    median = statistics.median(seconds)
    return moves / median, sum(map(len, streams)) / median


if __name__ == "__main__":
    for game in GAMES:
        moves, events = measure(game)
        print(f"{game}: {moves:,.0f} moves/s ({events:,.0f} events/s); the goal is {GOAL:,} moves/s")
