"""Whether a long game's replay holds up other tables: `python -m tests.benchmarks.long_replay`.

A real web process serves the first page of each game, a step in it and its outline through other eyes, while
moves are made at another table. The same requests are then made in this process, where the longest stretch
of CPU between two pauses can be read: that figure does not depend on what else the machine is doing.
"""

import gc
import random
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from unittest.mock import patch

import httpx

from events.people.caller import Caller
from events.table.variation import Ply, for_variation, played
from service import slices
from service.review.variations.exchange import import_writes
from service.review.variations.variation import MOVES_A_TABLE
from service.settings import Settings
from tests.support.api import Api
from tests.support.games import finished_game, random_move
from tests.support.live_pages import has
from tests.support.long_games import long_game
from tests.support.servers import Server, running_redis
from tests.support.studio import HTMX, stored, visitor
from viewer.app import create_app

GOAL_MS = 50
REQUESTS = [("replay?at=9", {}), ("replay?at=9&what_if=on", HTMX), ("live?seat=1", has("room"))]
BROWSER = {"Accept-Encoding": "gzip, deflate"}


def notes(history, spread=True):
    words = ("Ann should have sailed to Visby, see https://example.org/visby. " * 40)[:2000]
    seqs = (1 + number * history.last.seq // 1000 if spread else 9 for number in range(1000))
    return {"annotations": [{"id": f"n{n}", "seq": seq, "text": words} for n, seq in enumerate(seqs)]}


def variations(history, count, spread=True):
    dice, lines = random.Random(0), []
    for _ in range(count):
        start = history.until(dice.randrange(9, 60) if spread else 9)
        position, moves = for_variation(start), []
        while len(moves) < MOVES_A_TABLE // count and position.table.waiting_for:
            seat = position.table.waiting_for[0]
            moves.append({"seat": seat, "move": random_move(position.table.legal(seat), dice)})
            position = played(position, Ply(**moves[-1]))
        lines.append({"seq": start.last.seq, "moves": moves})
    return {"variations": lines}


def games():
    ordinary = finished_game("mare-balticum", 4)
    yield "5,000 events", long_game(5000), {}
    yield "16,000 events", long_game(16_000), {}
    yield "16,000 events and 1,000 notes", long_game(16_000), notes(long_game(16_000))
    yield "1,000 notes", ordinary, notes(ordinary)
    yield "1,000 notes on one move", ordinary, notes(ordinary, spread=False)
    yield "1,000 variations", ordinary, variations(ordinary, 1000)
    yield "1,000 variations from one move", ordinary, variations(ordinary, 1000, spread=False)
    yield "40 long variations", ordinary, variations(ordinary, 40)


def slowest_move(api, ask):
    """In ms, while `ask` runs."""
    times, dice, table = [], random.Random(0), api.table("mare-balticum", 3)
    with ThreadPoolExecutor(1) as pool:
        asking = pool.submit(ask)
        while not (times and asking.done()):
            if not (waiting := table.view()["waiting_for"]):
                table = api.table("mare-balticum", 3)
                continue
            view, start = table.view(waiting[0]), time.perf_counter()
            table.move(waiting[0], random_move(view["legal"], dice), prompt=view["prompt"])
            times.append(time.perf_counter() - start)
        asking.result()
    return max(times) * 1000


def longest_stretch(browser, address, headers):
    """In ms of CPU."""
    pauses = [time.thread_time()]
    with patch.object(slices.time, "sleep", lambda seconds: pauses.append(time.thread_time())):
        response = browser.get(address, headers=BROWSER | headers)
        assert response.status_code == 200
        assert response.data
    pauses.append(time.thread_time())
    return max(after - before for before, after in pairwise(pauses)) * 1000


def main(redis_url, server):
    settings = Settings(redis_url=redis_url)
    maker, api, tables = create_app(settings).extensions["timeglas"], Api(server.url), {}
    for name, history, record in [("warm", finished_game("mare-balticum", 3), {}), *games()]:
        tables[name] = table = stored(maker, api, history)
        added = import_writes(maker, maker.store.load(table.id), {"annotations": []} | record, Caller())
        maker.side_store.write(table.id, added.writes)
    browser = visitor(create_app(settings))
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)

    print(f"The goal is {GOAL_MS} ms.")
    for name, table in tables.items():
        asked = [(f"{table.path}/{path}", headers) for path, headers in REQUESTS]

        def ask(asked=asked):
            for path, headers in asked:
                httpx.get(server.url + path, headers=BROWSER | headers, timeout=120).raise_for_status()

        waited, stretches = slowest_move(api, ask), [longest_stretch(browser, *one) for one in asked]
        if name != "warm":
            stretch = " / ".join(f"{each:.0f}" for each in stretches)
            print(f"{name}: slowest move {waited:.0f} ms; longest stretch {stretch} ms", flush=True)


if __name__ == "__main__":
    with running_redis() as url, tempfile.TemporaryDirectory() as folder:
        web = Server(Path(folder), "--rate-limits", "off", command="web", redis_url=url)
        web.start()
        try:
            main(url, web)
        finally:
            web.stop()
