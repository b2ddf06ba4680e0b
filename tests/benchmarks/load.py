"""Tables that play as fast as the server lets them. A move counts once all four seats have been told."""

import asyncio
import gzip
import random
import secrets
import sys
import time
from functools import partial

import msgspec
from msgspec.json import decode

from tests.benchmarks import wire
from tests.support.games import random_move

SEATS = 4


class Glance(msgspec.Struct):
    """As much of a view as the load needs. The rest is skipped, not parsed."""

    seq: int
    waiting_for: list[int]
    prompt: str | None
    legal: msgspec.Raw


glance = msgspec.json.Decoder(Glance).decode


async def open_table(connection, game, seats, **options):
    """Its path, and its seats' tokens."""
    table = decode(await connection.api("/tables", {"game": game, "seats": seats, "options": options}))
    path = f"/tables/{table['id']}"
    seated = [await connection.api(f"{path}/seats", {"name": f"P{seat}"}) for seat in range(seats)]
    return path, [decode(seat)["token"] for seat in seated]


class ApiTable:
    """Four-seat Mare Balticum, with each seat's socket receiving its full view."""

    def __init__(self, port, seed, choose=random_move):
        self.port, self.dice, self.choose = port, random.Random(seed), choose
        self.views, self.connections, self.tasks = [None] * SEATS, [], []
        self.unheard, self.all_heard, self.moves = 0, None, 0

    async def open(self):
        self.http = await wire.http(self.port)
        self.connections.append(self.http)
        self.path, self.tokens = await open_table(self.http, "mare-balticum", SEATS)
        for seat, token in enumerate(self.tokens):
            await self.follow(seat, token)
        return self

    async def follow(self, seat, token):
        path, hear = f"/api/v1{self.path}/live", partial(self.hear, seat)
        self.connections.append(await wire.socket(self.port, path, wire.bearer(token), hear))

    def hear(self, seat, message):
        self.views[seat] = message
        self.unheard -= 1
        if self.unheard == 0:
            self.all_heard.set_result(None)

    async def view_of(self, seat):
        return glance(self.views[seat])

    async def play(self, latencies, until_time=float("inf"), until_move=float("inf")):
        waiting = (await self.view_of(0)).waiting_for
        while waiting and time.monotonic() < until_time and self.moves < until_move:
            view = await self.view_of(waiting[0])
            move = self.choose(decode(view.legal), self.dice)
            body = {"move": move, "prompt": view.prompt, "key": secrets.token_hex(16)}
            self.unheard, self.all_heard = SEATS, asyncio.get_running_loop().create_future()
            sent = time.monotonic()
            answer = await self.http.api(f"{self.path}/moves", body, self.tokens[waiting[0]])
            await self.all_heard
            latencies.append(time.monotonic() - sent)
            waiting, self.moves = glance(answer).waiting_for, self.moves + 1

    def close(self):
        for connection in self.connections:
            connection.transport.abort()


class PageTable(ApiTable):
    """The same, but each seat does as a tab does: it hears of a change, and fetches the whole fragment."""

    async def follow(self, seat, token):
        browser = await wire.http(self.port)
        form = "Content-Type: application/x-www-form-urlencoded\r\n"
        head, _ = await browser.request("POST", f"{self.path}/claim", form, f"secret={token}".encode())
        cookie = f"Cookie: {head.decode().partition('Set-Cookie: ')[2].partition(';')[0]}\r\n"
        headers, changed = f"{cookie}HX-Request: true\r\nAccept-Encoding: gzip\r\n", asyncio.Event()

        async def keep_current():
            shown = None
            while await changed.wait():
                changed.clear()
                _, page = await browser.request("GET", f"{self.path}/live?seat={seat}", headers)
                seq = gzip.decompress(page).partition(b'data-seq="')[2].partition(b'"')[0]
                if shown not in (None, seq):
                    self.hear(seat, None)
                shown = seq
                first_shown.set()

        first_shown = asyncio.Event()
        path = f"{self.path}/socket?seat={seat}"
        self.connections += [browser, await wire.socket(self.port, path, cookie, lambda _: changed.set())]
        self.tasks.append(asyncio.create_task(keep_current()))
        self.tasks[-1].add_done_callback(lambda task: task.cancelled() or sys.exit(repr(task.exception())))
        await first_shown.wait()

    async def view_of(self, seat):
        return glance(await self.http.api(self.path, token=self.tokens[seat]))

    def close(self):
        for task in self.tasks:
            task.cancel()
        super().close()
