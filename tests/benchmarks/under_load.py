"""Timers and people's moves beside thinking bots, and how long an analysis takes.

`python -m tests.benchmarks.under_load [--only load|analysis]`, on a fresh `timeglas serve`.
"""

import argparse
import json
import random
import statistics
import tempfile
import threading
import time
from collections import deque
from contextlib import closing
from itertools import count, pairwise
from pathlib import Path

from service.context import Context
from service.settings import Settings
from tests.benchmarks import arena
from tests.support.api import Api, ok, receive
from tests.support.games import random_move
from tests.support.servers import Server, wait_until
from tests.support.studio import stored
from tests.support.workers import moves_of, with_bots

GAMES = {"mare-balticum": 4, "blackrock-city": 3}
BOT_TABLES = 10
SECONDS = 30
HOURGLASS_EVERY = 0.12
MOVE_EVERY = 0.05


def percentile(values, share):
    return round(sorted(values)[int(len(values) * share)], 1)


def ended_game(ctx, api, game, seed):
    return stored(ctx, api, arena.played(game, [arena.easy] * GAMES[game], seed))


def analysis_of(table):
    return ok(table.api.get(f"{table.path}/analysis"))


def analysis_times(ctx, api):
    for game in GAMES:
        seconds, moves = [], []
        for seed in range(3):
            table, began = ended_game(ctx, api, game, seed), time.monotonic()
            ok(api.post(f"{table.path}/analysis"), 202)
            wait_until(lambda table=table: analysis_of(table)["status"] == "done", timeout=600, interval=0.1)
            seconds.append(round(time.monotonic() - began, 1))
            moves.append(analysis_of(table)["moves"])
        yield f"analysis of {game}, {GAMES[game]} seats", {"seconds": seconds, "moves": moves}


def keep_moving(api, ends, answered_ms):
    """One person's moves, from sending to the answer."""
    dice = random.Random(0)
    while True:
        table = api.table("mare-balticum", 4)
        while waiting := table.view()["waiting_for"]:
            if time.monotonic() >= ends:
                return
            view, sent = table.view(waiting[0]), time.monotonic()
            table.move(waiting[0], random_move(view["legal"], dice), prompt=view["prompt"])
            answered_ms.append((time.monotonic() - sent) * 1000)
            time.sleep(MOVE_EVERY)


def hear_expiry(socket, deadline, late_ms):
    """An hourglass is late by the time at which a socket is told that it ran out."""
    with closing(socket):
        while not receive(socket)["deadlines"]["hourglass"]:
            pass
        while receive(socket)["deadlines"]["hourglass"]:
            pass
        late_ms.append(time.time() * 1000 - deadline)


def keep_turning(api, ends, late_ms):
    listeners = []
    while time.monotonic() < ends:
        table = api.table("blackrock-city", 2, hourglass_seconds=1)
        socket = table.socket()
        deadline = table.move(1, {"type": "hourglass"})["deadlines"]["hourglass"]
        listeners.append(threading.Thread(target=hear_expiry, args=(socket, deadline, late_ms)))
        listeners[-1].start()
        time.sleep(HOURGLASS_EVERY)
    for listener in listeners:
        listener.join()


def under_load(ctx, api):
    spare = deque(ended_game(ctx, api, "mare-balticum", seed) for seed in range(12))
    games = (list(GAMES)[number % 2] for number in count())

    def bot_table():
        game = next(games)
        return with_bots(api, game, ["strong"] * GAMES[game], bot_pause_ms=0)

    bots, answered_ms, late_ms = [bot_table() for _ in range(BOT_TABLES)], [], []
    ends = time.monotonic() + SECONDS
    people = [
        threading.Thread(target=keep_moving, args=(Api(api.url), ends, answered_ms)),
        threading.Thread(target=keep_turning, args=(Api(api.url), ends, late_ms)),
    ]
    for thread in people:
        thread.start()
    while any(thread.is_alive() for thread in people):
        if api.post(f"{spare[0].path}/analysis").status_code == 200:
            spare.popleft()
            continue
        playing = sum(table.view()["status"] == "playing" for table in bots)
        bots += [bot_table() for _ in range(BOT_TABLES - playing)]
        time.sleep(0.5)
    bot_ms = [b["at"] - a["at"] for table in bots for a, b in pairwise(moves_of(table))]
    yield (
        "hourglass late",
        {"count": len(late_ms), "p50_ms": percentile(late_ms, 0.5), "p99_ms": percentile(late_ms, 0.99)},
    )
    yield (
        "a person's move",
        {
            "count": len(answered_ms),
            "p50_ms": percentile(answered_ms, 0.5),
            "p95_ms": percentile(answered_ms, 0.95),
        },
    )
    yield (
        "a strong bot's move",
        {"count": len(bot_ms), "p50_ms": statistics.median(bot_ms), "p99_ms": percentile(bot_ms, 0.99)},
    )


def main():
    measures = {"analysis": analysis_times, "load": under_load}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=measures)
    only = parser.parse_args().only
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), env={"TIMEGLAS_RATE_LIMITS": "off"}).start()
        try:
            ctx, api = Context(Settings(redis_url=server.redis_url)), Api(server.url)
            for measure in [measures[only]] if only else measures.values():
                for name, figures in measure(ctx, api):
                    print(f"{name}: {json.dumps(figures)}", flush=True)
        finally:
            server.stop()


if __name__ == "__main__":
    main()
