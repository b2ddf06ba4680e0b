"""Seats 64 people round after round on a real server, while moves are made at another table.

python -m tests.benchmarks.seating
"""

import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median

from tests.support.api import Api, ok
from tests.support.games import random_move
from tests.support.servers import Server
from tests.support.tournaments import Night, first_seat_wins, ready

ROUNDS = 4


def moves_until(api, is_done):
    """How long each took, in ms."""
    taken = []
    while not is_done():
        table, started = api.table("mare-balticum", 4), []

        def choose(legal, dice, started=started):
            started[:] = [time.perf_counter()]
            return random_move(legal, dice)

        def until(view, started=started):
            taken.extend(1000 * (time.perf_counter() - start) for start in started)
            return is_done()

        table.play(until, choose=choose)
    return taken


def measure(url, table_size):
    night, mover = Night.opened(Api(url), 64, table_size=table_size), Api(url)
    seatings, meanwhile = [], []

    def seat():
        started = time.perf_counter()
        ok(night.by_host("rounds"), 201)
        seatings.append(1000 * (time.perf_counter() - started))

    for _ in range(ROUNDS):
        with ThreadPoolExecutor(1) as pool:
            meanwhile += moves_until(mover, pool.submit(seat).done)
        for table in night.tables():
            first_seat_wins(ready(table))
    calm_until = time.perf_counter() + 2
    calm = moves_until(mover, lambda: time.perf_counter() > calm_until)
    print(f"64 people at tables of {table_size}, {ROUNDS} rounds")
    for what, times in (
        ("seating a round", seatings),
        ("a move meanwhile", meanwhile),
        ("a move otherwise", calm),
    ):
        print(f"  {what:17} median {median(times):5.1f} ms, slowest {max(times):5.1f} ms, of {len(times)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "--rate-limits", "off").start()
        try:
            for table_size in (4, 2):
                measure(server.url, table_size)
        finally:
            server.stop()
