"""How long a game of at least 300 moves takes to verify: `python -m tests.benchmarks.verifying`.

It times reading the record's bytes and every check, by CPU time, with nothing cached from earlier runs.
"""

import json
import statistics
import time

from events.mare_balticum.chart import sailings
from events.record.reading import read_record
from events.record.verifying import verify_record
from tests.support.games import finished_game
from tests.support.records import record_of

GOAL_MS = 100
MOVES = 300
RUNS = 21


def long_game():
    for seed in range(10_000):
        history = finished_game("mare-balticum", 4, {"contracts": True, "shifting_demand": True}, seed)
        moves = sum("move" in event.data for event in history.events)
        if MOVES <= moves < MOVES + 20:
            return history, moves
    raise LookupError(f"no random game had {MOVES} moves")


if __name__ == "__main__":
    history, moves = long_game()
    raw = json.dumps(record_of(history)).encode()
    times = []
    for _ in range(RUNS):
        sailings.cache_clear()
        start = time.process_time()
        report = verify_record(read_record(raw))
        times.append((time.process_time() - start) * 1000)
        assert report.ok
    print(
        f"{moves} moves, {len(history.events)} events: median {statistics.median(times):.1f} ms, "
        f"slowest {max(times):.1f} ms; the goal is under {GOAL_MS} ms"
    )
