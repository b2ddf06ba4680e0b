"""Tables that play as fast as the server lets them. A move counts once all four seats have been told."""

import asyncio
import random
import secrets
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

    def __init__(self, server, seed, choose=random_move):
        self.port, self.dice, self.choose = server.port, random.Random(seed), choose
        self.views, self.connections = [None] * SEATS, []
        self.unheard, self.all_heard, self.moves = 0, None, 0

    async def open(self):
        self.http = await wire.http(self.port)
        self.connections.append(self.http)
        self.path, self.tokens = await open_table(self.http, "mare-balticum", SEATS)
        for seat, token in enumerate(self.tokens):
            path, hear = f"/api/v1{self.path}/live", partial(self.hear, seat)
            self.connections.append(await wire.socket(self.port, path, wire.bearer(token), hear))
        return self

    def hear(self, seat, message):
        self.views[seat] = message
        self.unheard -= 1
        if self.unheard == 0:
            self.all_heard.set_result(None)

    async def play(self, latencies, until_time=float("inf"), until_move=float("inf")):
        waiting = glance(self.views[0]).waiting_for
        while waiting and time.monotonic() < until_time and self.moves < until_move:
            view = glance(self.views[waiting[0]])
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
