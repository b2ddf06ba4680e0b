"""Sends bids just before their deadlines, while the server is frozen or loaded.

python -m tests.faults.deadlines --bids 200
"""

import http.client
import json
import subprocess
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from itertools import cycle, product
from pathlib import Path

import click

from events.record.verifying import verify_record
from tests.faults.bids import Bid, sleep_until
from tests.support.api import Api, ok
from tests.support.disputes import PASS
from tests.support.processes import children_named, descendants, serving, suspended
from tests.support.servers import Server, wait_until

EARLY_MS = 300
CROWD = 200
KINDS = list(product(("hourglass", "turn"), ("API", "page"), ("open", "new")))
"""The timer, the route, and the connection: a new one waits in the listener's backlog."""


@contextmanager
def crowd(server, bids):
    with ExitStack() as connections:
        for number in range(CROWD):
            visitor = connections.enter_context(closing(http.client.HTTPConnection("127.0.0.1", server.port)))
            visitor.request("GET", bids[number % len(bids)].table.path)
        yield


@contextmanager
def killed_web(server, bids):
    """The supervisor keeps the port, and starts another."""
    for process in (serving(server), *children_named(server, "web_process")):
        process.kill()
    yield


@contextmanager
def frozen_with_a_crowd(server, bids):
    with suspended(serving(server)), crowd(server, bids):
        yield


def frozen(victims):
    return lambda server, bids: suspended(*victims(server))


def web(server):
    return [serving(server)]


def workers(server):
    return children_named(server, "worker_processes")


def store(server):
    return children_named(server, "redis-server")


TROUBLES = {
    "the web process frozen for 1 s": (frozen(web), 1),
    "a crowd": (crowd, 1),
    "Redis frozen for 1 s": (frozen(store), 1),
    "Redis frozen for 4 s": (frozen(store), 4),
    "the web process and the workers frozen for 2 s": (frozen(lambda s: web(s) + workers(s)), 2),
    "the web process frozen for 7 s": (frozen(web), 7),
    "the web process killed": (killed_web, 1),
    "everything frozen for 3 s": (frozen(descendants), 3),
    "everything frozen for 10 s": (frozen(descendants), 10),
    "a crowd in the backlog of a frozen web process": (frozen_with_a_crowd, 1),
    "the workers frozen for 1 s": (frozen(workers), 1),
}


def bid_through(trouble, server, rivals_url, kinds):
    """One round. Just after each deadline the rival pokes the table, by way of another web process."""
    make_trouble, seconds = TROUBLES[trouble]
    bids, rivals = [Bid(server, *kind) for kind in kinds], Api(rivals_url)

    def play(one):
        sleep_until(one.deadline - EARLY_MS)
        one.send()
        in_time = one.sent < one.deadline
        pool.submit(poke, one)
        return in_time, one.insist()

    def poke(one):
        sleep_until(one.deadline + 20)
        rivals.post(f"{one.table.path}/moves", {"move": PASS, "prompt": "p0"}, one.table.tokens[1])

    with ThreadPoolExecutor(2 * len(bids)) as pool:
        deadlines = [one.deadline for one in pool.map(Bid.start_timer, bids)]
        outcomes = pool.map(play, bids)
        sleep_until(min(deadlines) - EARLY_MS - 200)
        with make_trouble(server, bids):
            sleep_until(max(max(deadlines) + 200, time.time() * 1000 + seconds * 1000))
        outcomes = list(outcomes)
    return [(one, *outcome) for one, outcome in zip(bids, outcomes, strict=True)]


def run(server, rivals_url, count, troubles=TROUBLES, verify_with=None, report=lambda line: None):
    """Counts of what happened. Fails if a bid was punished, or a record does not verify."""
    tally, kinds = Counter(), cycle(KINDS)
    public_key = ok(Api(server.url).get("/server"))["public_key"]
    for trouble in cycle(troubles):
        if not (left := count - tally["bids that stood"]):
            break
        chosen = [next(kinds) for _ in range(min(left, len(KINDS)))]
        for one, in_time, status in bid_through(trouble, server, rivals_url, chosen):
            ended = one.close_table()
            assert verify_record(ended, None, public_key).ok
            if verify_with:
                _verify_with(verify_with, ended)
            tally["records verified"] += 1
            if not in_time:
                tally["bids that a busy machine kept this harness from sending in time"] += 1
                continue
            assert one.stands(), f"{trouble}: {one.route} bid, {one.timer}: {status}, {one.table.events()}"
            tally["bids that stood"] += 1
            tally["timers started again"] += any(e["type"] == "TimerRestarted" for e in ended["events"])
            tally["records of version 2"] += ended["version"] == 2
        report(f"{tally['bids that stood']}: {trouble}")
        wait_until(lambda: Api(server.url).get("/server").status_code == 200)
    assert "Traceback" not in server.output(), server.output()
    return tally


def _verify_with(program, ended):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "record.json").write_text(json.dumps(ended))
        done = subprocess.run([program, "verify", "record.json"], cwd=folder, capture_output=True, text=True)
    assert done.returncode == (0 if ended["version"] == 1 else 2), done.stdout + done.stderr


@click.command(help=__doc__)
@click.option("--bids", default=200, show_default=True)
@click.option(
    "--verify-with",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True),
    help="Another release's `timeglas`, which must pass each record of version 1, and call the rest newer.",
)
def main(bids, verify_with):
    unlimited = {"TIMEGLAS_RATE_LIMITS": "off"}
    with ExitStack() as cleanup:
        first, second = (Path(cleanup.enter_context(tempfile.TemporaryDirectory())) for _ in range(2))
        server = Server(first, env=unlimited).start()
        cleanup.callback(server.stop)
        other = Server(second, command="web", env=unlimited, redis_url=server.redis_url).start()
        cleanup.callback(other.stop)
        tally = run(server, other.url, bids, TROUBLES, verify_with, lambda line: click.echo(line, err=True))
    for name, number in sorted(tally.items()):
        click.echo(f"{number:>8}  {name}")
    click.echo("No punctual bid was punished, and every record verifies.")


if __name__ == "__main__":
    main()
