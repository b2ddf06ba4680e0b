"""The server's CPU for 64 phones on a tournament's page in round 14.

python -m tests.benchmarks.phones
"""

import threading
import time
from contextlib import suppress

import httpx
import websocket

from tests.benchmarks.measuring import cpu_ms, fresh_server
from tests.support.api import Api, ok
from tests.support.live_pages import AnyPage
from tests.support.tournaments import Night, ready

ROUNDS, SECONDS, CHANGES = 14, 15, 5


def abandon(table):
    for token in table.tokens:
        ok(table.api.post(f"{table.path}/abandon", {}, token))


def phone(api, path, token, received):
    page = AnyPage(api, path, token)
    while message := page.socket.recv():
        received.append(len(message) if isinstance(message, bytes) else 0)


def in_the_background(work, *given):
    def until_the_server_stops():
        with suppress(httpx.HTTPError, websocket.WebSocketException, OSError):
            work(*given)

    threading.Thread(target=until_the_server_stops, daemon=True).start()


def used(server, action=lambda number: None):
    """In SECONDS, during which `action` is done CHANGES times."""
    before = cpu_ms(server)
    for number in range(CHANGES):
        ends = time.monotonic() + SECONDS / CHANGES
        action(number)
        time.sleep(max(ends - time.monotonic(), 0))
    return cpu_ms(server) - before


def measure(server):
    night, received = Night.opened(Api(server.url), 64, table_size=4), []
    for _ in range(ROUNDS):
        for table in night.seat():
            abandon(ready(table))
    time.sleep(5)
    idle = used(server)
    for token in night.tokens.values():
        in_the_background(phone, night.api, night.path, token, received)
    time.sleep(SECONDS)
    at_rest = used(server)
    received.clear()
    changing = used(server, lambda number: ok(night.attend([*night.tokens][number], "sitting_out")))
    print(f"no phones: {idle / SECONDS / 10:.1f}% of a core; 64 at rest: {at_rest / SECONDS / 10:.1f}%")
    each, kilobytes = (changing - at_rest) / CHANGES, sum(received) / CHANGES / 64_000
    print(f"one change: {each:.0f} ms, and {kilobytes:.1f} KB a phone")


if __name__ == "__main__":
    with fresh_server() as server:
        measure(server)
