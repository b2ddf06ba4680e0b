"""Times moves at one table while long work goes on for another: `python -m tests.benchmarks.long_work`.

A real server with its own Redis. Moves follow one another without a pause, from a process of their own.
"""

import json
import multiprocessing
import random
import statistics
import tempfile
import threading
import time
from pathlib import Path

from service.http.uploads import UPLOAD_BYTES
from service.library.records import record_file
from tests.support.api import Api, ok
from tests.support.games import random_move
from tests.support.library import guest, send
from tests.support.long_games import long_record
from tests.support.servers import Server

TARGET_MS = 50


def keep_moving(url, times, done):
    api, dice = Api(url), random.Random(0)
    while not done.is_set():
        table = api.table("mare-balticum", 3)
        waiting = table.view()["waiting_for"]
        while waiting and not done.is_set():
            # A stall can as well fall on asking for the view, so that counts too.
            start = time.monotonic()
            view = table.view(waiting[0])
            waiting = table.move(waiting[0], random_move(view["legal"], dice), prompt=view["prompt"])[
                "waiting_for"
            ]
            times.put((start, time.monotonic()))


def work(api):
    """Names and things to do, in order."""
    token, found = guest(api), {}
    junk = json.dumps([0] * (UPLOAD_BYTES // 2 - 1), separators=(",", ":")).encode()
    longest, bare, noted = map(
        record_file, (long_record(16_000), long_record(5000), long_record(5000, 1000, 2000))
    )

    def page(name, path):
        answer = api.http.get(f"{api.url}/tables/{found[name]}/{path}").raise_for_status()
        return f"{len(answer.content) / 1e6:.1f} MB"

    def upload(raw):
        return api.http.post(f"{api.url}/library/import", files={"record": raw}).status_code

    return {
        "nothing": lambda: time.sleep(3),
        "4 MB of junk, by the API": lambda: send(api, junk, token).status_code,
        "4 MB of junk, by the page": lambda: upload(junk),
        "importing 16,000 events": lambda: found.update(longest=ok(send(api, longest, token), 201)["id"]),
        "its record": lambda: page("longest", "record"),
        "its report": lambda: page("longest", "report"),
        "importing 5,000 events": lambda: found.update(noted=ok(send(api, bare, token), 201)["id"]),
        "again, with 1,000 notes": lambda: ok(send(api, noted, token))["notes_added"],
        "that report": lambda: page("noted", "report"),
        "without names": lambda: page("noted", "report?names=off"),
    }


def main():
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "--rate-limits", "off").start()
        times, done = multiprocessing.SimpleQueue(), multiprocessing.Event()
        try:
            api = Api(server.url)
            api.http.timeout = 300
            jobs, spans, moves = work(api), [], []
            mover = multiprocessing.Process(target=keep_moving, args=(server.url, times, done))
            mover.start()
            threading.Thread(target=lambda: moves.extend(iter(times.get, None)), daemon=True).start()
            time.sleep(1)
            for name, job in jobs.items():
                start, result = time.monotonic(), job()
                spans.append((name, start, time.monotonic(), result))
            done.set()
            mover.join()
        finally:
            done.set()
            server.stop()
    print(f"A view and a move at another table; the target is {TARGET_MS} ms more than with nothing")
    print(f"{'meanwhile':<28}{'took s':>7}{'moves':>7}{'median ms':>11}{'longest ms':>12}  answer")
    for name, start, end, result in spans:
        took = [(to - since) * 1000 for since, to in moves if since < end and to > start]
        figures = f"{end - start:>7.1f}{len(took):>7}{statistics.median(took):>11.1f}{max(took):>12.1f}"
        print(f"{name:<28}{figures}  {result or ''}")


if __name__ == "__main__":
    main()
