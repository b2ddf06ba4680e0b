"""How fast the server draws a replay's positions: `python -m tests.benchmarks.replay`.

It asks the app, in this process and on a real Redis, for every position of a game of at least 300 moves
with a note on every fifth, in a shuffled order. A request is timed from routing to the compressed answer.
"""

import random
import statistics
import time
from itertools import count

from service.settings import Settings
from tests.support.api import Api, ok
from tests.support.games import finished_game
from tests.support.servers import running_redis
from tests.support.studio import HTMX, stored, visitor
from viewer.app import create_app

GOAL_MS = 15
MOVES = 300
RUNS = 3
EDGE = 30


def long_game():
    games = (finished_game("mare-balticum", 5, {"contracts": True}, seed) for seed in count())
    return next(game for game in games if sum("move" in event.data for event in game.events) >= MOVES)


def timed(browser, address, headers):
    start = time.perf_counter()
    response = browser.get(address, headers={"Accept-Encoding": "gzip", **headers})
    assert response.status_code == 200
    return (time.perf_counter() - start) * 1000


def p95(times):
    return statistics.quantiles(times, n=20)[-1]


def main(redis_url):
    app, history = create_app(Settings(redis_url=redis_url)), long_game()
    api = Api(app=app)
    table = stored(app.extensions["timeglas"], api, history)
    seqs = [step[-1].seq for step in history.steps()[1:]]
    for seq in seqs[::5]:
        note = {"seq": seq, "text": "A remark of ordinary length. " * 4, "arrows": [["hel", "riga"]]}
        ok(api.post(f"{table.path}/annotations", note, table.tokens[seq % 5]), 201)
    browser, address = visitor(app, table.tokens[0]), f"{table.path}/replay?at="

    print(f"{len(seqs) - 1} moves; the goal is {GOAL_MS} ms at p95")
    timed(browser, f"{address}2&seat=1", {})  # Compiles the templates.
    print(f"a viewpoint's first page, which draws its move list: {timed(browser, address + '2', {}):.1f} ms")
    for name, headers in (("a scrub", HTMX), ("a whole page", {})):
        times = {seq: [] for seq in seqs}
        for seq in random.Random(0).sample(seqs * RUNS, len(seqs) * RUNS):
            times[seq].append(timed(browser, f"{address}{seq}", headers))
        for part, some in (
            ("all", seqs),
            (f"the first {EDGE}", seqs[:EDGE]),
            (f"the last {EDGE}", seqs[-EDGE:]),
        ):
            taken = [each for seq in some for each in times[seq]]
            print(f"{name}, {part}: median {statistics.median(taken):.1f} ms, p95 {p95(taken):.1f} ms")


if __name__ == "__main__":
    with running_redis() as url:
        main(url)
