"""Puts an outage at every point of a timer, and measures the time that its player really had.

python -m tests.faults.downtime --points 12
"""

import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from itertools import product
from pathlib import Path

import click

from events.record.verifying import verify_record
from service.store.connection import connect
from tests.faults.bids import Bid, sleep_until
from tests.faults.deadlines import frozen, store, web
from tests.support.processes import descendants
from tests.support.servers import Server, wait_until

TIMER_MS = 3000


@contextmanager
def refusing_writes(server, bids):
    with connect(server.redis_url) as redis:
        redis.config_set("min-replicas-to-write", 1)
        yield
        redis.config_set("min-replicas-to-write", 0)


@contextmanager
def killed(server, bids):
    for process in descendants(server):
        process.kill()
    server.kill()
    yield
    server.start()


OUTAGES = {
    "the web process frozen for 1.1 s": (frozen(web), 1100),
    "Redis frozen for 1.5 s": (frozen(store), 1500),
    "Redis refusing writes for 1.5 s": (refusing_writes, 1500),
    "everything frozen for 2.9 s": (frozen(descendants), 2900),
    "everything frozen for 7 s": (frozen(descendants), 7000),
    "everything killed": (killed, 0),
}


def now_ms():
    return time.time() * 1000


def ran_out_at(bid):
    ends = (e for e in bid.table.events() if e["type"] == "HourglassRanOut" or e["data"].get("by") == "clock")
    return next((event["at"] for event in ends), None)


def time_had(outage, server, points):
    """For timers that are started one after another before one outage: each, and the ms that it gave."""
    make_outage, length_ms = OUTAGES[outage]
    places = list(product(range(points), ("hourglass", "turn")))
    bids = [Bid(server, timer, connection="new", seconds=TIMER_MS // 1000) for _, timer in places]
    begins = now_ms() + TIMER_MS

    def start(bid, place):
        sleep_until(begins - TIMER_MS * (place[0] + 0.5) / points)
        bid.start_timer()

    with ThreadPoolExecutor(len(bids)) as pool:
        list(pool.map(start, bids, places))
    sleep_until(begins)
    with make_outage(server, bids):
        since = now_ms()
        sleep_until(since + length_ms)
        until = now_ms()
    for bid in bids:
        ended = wait_until(lambda bid=bid: ran_out_at(bid), interval=0.1)
        yield bid, ended - (bid.deadline - TIMER_MS) - max(min(until, ended) - since, 0)


def run(server, outages, points, report=lambda line: None):
    """Counts of what happened. Fails if a timer gave less than its length, or a record does not verify."""
    tally = Counter()
    for outage in outages:
        had = list(time_had(outage, server, points))
        for bid, ms in had:
            record = bid.close_table()
            assert ms >= TIMER_MS, f"{outage}: {ms:.0f} ms of the {bid.timer} timer: {record['events']}"
            assert verify_record(record).ok
            kinds = {event["type"] for event in record["events"]}
            tally.update({"timers", *kinds.intersection(("TimeGivenBack", "TimerRestarted"))})
        report(f"{outage}: {min(ms for _, ms in had):.0f} to {max(ms for _, ms in had):.0f} ms")
    assert "Traceback" not in server.output(), server.output()
    return tally


@click.command(help=__doc__)
@click.option("--points", default=12, show_default=True)
def main(points):
    with tempfile.TemporaryDirectory() as folder:
        server = Server(Path(folder), "--rate-limits", "off").start()
        try:
            tally = run(server, OUTAGES, points, click.echo)
        finally:
            server.stop()
    click.echo(f"{dict(tally)}\nEvery timer gave its {TIMER_MS} ms, and every record verifies.")


if __name__ == "__main__":
    main()
