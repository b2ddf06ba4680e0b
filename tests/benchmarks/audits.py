"""How long an audit or a dispute can hold up another table's move: `python -m tests.benchmarks.audits`.

A real web process is asked for every page and route that examines a table: of a game with 5,000 events, and
of an imported one with 16,000, each with 100 disputes of 8 refused moves. A stall is that process's CPU time
between two yields, which other load hardly changes. Redis's longest command is timed by the wall clock.
"""

import tempfile
import time
from pathlib import Path

import httpx

from events.canonical import canonical
from events.people.caller import Caller
from service.audit.disputes import Case, add_imported
from service.audit.disputes.dispute_types import Dispute, Statement
from service.audit.operator import issue_link
from service.context import Context
from service.model.ids import new_secret
from service.play import people
from service.play.attestations import Refused, attest
from service.settings import Settings
from service.store import keys
from tests.support.long_games import long_game
from tests.support.servers import Server, running_redis
from tests.support.studio import stored as stored_table
from viewer.http.person import COOKIE, OPERATOR_COOKIE

GOAL_MS = 50
SEATS, DISPUTES, REFUSALS = 4, 100, 8


def disputed(ctx, history, imported):
    """A table with full logs of refused moves. The first of each is looked for all the way back."""
    signature = ctx.receipt(history.id, history.last.seq, history.last.hash)["signature"]
    origin = {"kind": "import", "signed_by": ctx.signer.public_key, "signature": signature}
    table = stored_table(ctx, None, history, **(origin if imported else {}))
    stored, at, seq = ctx.store.load(table.id), history.last.at, history.last.seq
    why = {"clicked": None, "code": "stale_prompt", "rule": None, "reason": "Too late."}

    def refusals(seat, count):
        tried = {"at": at, "seq": seq, "seat": seat, "move": {"type": "end_turn"}, **why}
        return tuple(
            attest(ctx, stored, Refused(arrived=at - n, prompt=None if n else "p0", **tried))
            for n in range(count)
        )

    said = tuple(Statement(f"s{n}", at, n, "x" * 1000) for n in range(2))
    disputes = [
        Dispute(f"d{n}", seq - n, at, n % SEATS, "x" * 1000, refusals(n % SEATS, REFUSALS), said)
        for n in range(DISPUTES)
    ]
    logs = [
        ctx.side_store.items(keys.refusals(table.id, seat), str).append(canonical(one).decode())
        for seat in range(0 if imported else SEATS)
        for one in refusals(seat, 50)
    ]
    people.act(
        ctx,
        table.id,
        Caller(),
        lambda draft: [add_imported(draft, Case.of(ctx, stored, one)) for one in disputes],
    )
    ctx.side_store.write(table.id, logs)
    return table


def requests(table, last, imported):
    api = f"/api/v1{table.path}"
    for path in ("audit", "audit?q=kraken", "disputes/d0", f"disputes/new?seq={last}"):
        yield "GET", f"{table.path}/{path}", None
    for path in ("audit", "disputes", "refusals"):
        yield "GET", f"{api}/{path}", None
    if not imported:
        yield "POST", f"{api}/disputes/d0/ruling", {"verdict": "rejected", "reason": "No."}
    yield "GET", "/operator", None


def measure(ctx, client, stalls, table, asked):
    worst = 0
    for method, path, body in asked:
        stalls.write_text("")
        ctx.redis.slowlog_reset()
        start = time.monotonic()
        answer = client.request(
            method, path, json=body, headers={"Authorization": f"Bearer {table.host_token}"}
        )
        seconds = time.monotonic() - start
        assert answer.is_success, answer.text
        assert path.split("/")[-1] != "audit" or "passes every check" in answer.text or answer.json()["ok"]
        stall = max(map(float, stalls.read_text().split()), default=0)
        redis = max((entry["duration"] / 1000 for entry in ctx.redis.slowlog_get(100)), default=0)
        name = f"{method} {path.replace(table.id, 'ID')}"
        print(f"  {name:48} {seconds:5.1f} s; longest stall {stall:5.1f} ms; in Redis {redis:4.1f} ms")
        worst = max(worst, stall, redis)
    return worst


def main(redis_url, folder):
    ctx, stalls, worst = Context(Settings(redis_url=redis_url)), folder / "stalls.txt", 0
    env = {"PYTHONPATH": str(Path(__file__).with_name("stalls")), "STALLS_FILE": str(stalls)}
    server = Server(folder, "--rate-limits", "off", command="web", redis_url=redis_url, env=env).start()
    cookies = {COOKIE: new_secret(), OPERATOR_COOKIE: issue_link(ctx)}
    try:
        with httpx.Client(base_url=server.url, cookies=cookies, timeout=120, trust_env=False) as client:
            for events, imported in ((0, False), (5000, False), (16_000, True)):
                history = long_game(events)
                table = disputed(ctx, history, imported)
                print(f"{history.last.seq} events{', imported' * imported}")
                stall = measure(ctx, client, stalls, table, requests(table, history.last.seq, imported))
                worst = max(worst, stall)
    finally:
        server.stop()
    print(f"the longest of all: {worst:.1f} ms; the goal is {GOAL_MS} ms")


if __name__ == "__main__":
    with running_redis("--slowlog-log-slower-than", 500) as url, tempfile.TemporaryDirectory() as scratch:
        main(url, Path(scratch))
