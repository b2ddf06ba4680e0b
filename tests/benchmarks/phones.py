"""The server's CPU for 64 phones on a tournament's page in round 14.

python -m tests.benchmarks.phones [CHECKOUT]

A checkout whose page has no socket is asked every second, as its page asks.
"""

import re
import sys
import threading
import time
from contextlib import suppress
from html import unescape
from pathlib import Path

import httpx
import websocket

from tests.benchmarks.measuring import cpu_ms, fresh_server
from tests.support.api import Api, ok
from tests.support.tournaments import Night, ready

ROUNDS, SECONDS, CHANGES = 14, 15, 5
HTMX = {"HX-Request": "true"}


def abandon(table):
    for token in table.tokens:
        ok(table.api.post(f"{table.path}/abandon", {}, token))


def phone(http, path, token, received):
    cookie = {"Cookie": f"timeglas={token}"}
    page = http.get(path, headers=cookie).text
    banner = unescape(re.search(r'data-url="(/banner[^"]*)', page)[1])

    def ask_for_the_banner():
        while True:
            time.sleep(int(http.get(banner, headers=cookie | HTMX).headers["Timeglas-Again"]) / 1000)

    in_the_background(ask_for_the_banner)
    if address := re.search(r'data-socket="[^"]*?(/tournaments[^"]+)', page):
        url = str(http.base_url.copy_with(scheme="ws").join(unescape(address[1])))
        socket = websocket.create_connection(url, cookie=cookie["Cookie"])
        while message := socket.recv():
            received.append(len(message) if isinstance(message, bytes) else 0)
    while not address:
        seen = dict(re.findall(r'name="(version|called)" value="([^"]*)"', page))
        answer = http.get(path, params=seen, headers=cookie | HTMX)
        page = answer.text or page
        received.append(answer.num_bytes_downloaded)
        time.sleep(1)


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
    http = httpx.Client(base_url=server.url, trust_env=False, timeout=60)
    for token in night.tokens.values():
        in_the_background(phone, http, night.path, token, received)
    time.sleep(SECONDS)
    at_rest = used(server)
    received.clear()
    changing = used(server, lambda number: ok(night.attend([*night.tokens][number], "sitting_out")))
    print(f"no phones: {idle / SECONDS / 10:.1f}% of a core; 64 at rest: {at_rest / SECONDS / 10:.1f}%")
    each, kilobytes = (changing - at_rest) / CHANGES, sum(received) / CHANGES / 64_000
    print(f"one change: {each:.0f} ms, and {kilobytes:.1f} KB a phone")


if __name__ == "__main__":
    with fresh_server(Path(sys.argv[1]) if sys.argv[1:] else None) as server:
        measure(server)
