"""Load that does what a table's tabs do."""

import asyncio
import random
import re
import time
import zlib
from urllib.parse import urlencode

from events.canonical import canonical
from events.table.commands import Move
from service.context import Context
from service.settings import Settings
from tests.benchmarks import wire
from tests.benchmarks.load import SEATS, open_table
from tests.support.games import random_move
from tests.support.live_pages import feed_address

FORM = "Content-Type: application/x-www-form-urlencoded\r\n"
HTMX = "HX-Request: true\r\nAccept-Encoding: gzip\r\n"
SEQ = re.compile(rb'data-seq="(\d+)"')


def picks_for(move):
    """What is picked on the way to a move, but for a cutter."""
    match move["type"]:
        case "fish" if move["discard"]:
            return [f"catch:{move['space']}:{move['tile']}"]
        case "place_token":
            return [f"token:{move['value']}"]
        case "pay_tax":
            paid = [f"safe {store}:{tile}" for store in ("hold", "warehouse") for tile in move[store]]
            return ["safe", *paid[:1]]
    return []


class Tab:
    async def open(self, port, path, token=None, seat=None):
        self.path, self.http, self.cookie = path, await wire.http(port), ""
        self.seq, self.news = 0, asyncio.Event()
        if token:
            head, _ = await self.http.request("POST", f"{path}/claim", FORM, f"secret={token}".encode())
            self.cookie = f"Cookie: {re.search(r'Set-Cookie: (timeglas=[^;]+)', head.decode())[1]}\r\n"
        _, page = await self.http.request("GET", path + (f"?seat={seat}" if token else ""), self.cookie)
        address = feed_address(page.decode(), "data-socket")
        self.whose = urlencode(re.findall(r"(player)=(\w+)", address))
        self.log_from = int(re.search(rb'name="log_from" value="(\d+)"', page)[1])
        self.socket = await wire.socket(port, address, self.cookie, self._hear)
        self._tell("", has="position=&calls=")
        await self.shows(1)
        return self

    async def shows(self, seq):
        while self.seq < seq:
            self.news.clear()
            await self.news.wait()

    async def play(self, move, prompt):
        for picks in picks_for(move):
            self.news.clear()
            self._tell(picks)
            await self.news.wait()
        body = urlencode({"move": canonical(move), "prompt": prompt}).encode()
        sent = time.monotonic()
        await self.http.request("POST", f"{self.path}/moves?{self.whose}", self.cookie + HTMX + FORM, body)
        return sent

    def close(self):
        self.http.transport.abort()
        self.socket.transport.abort()

    def _tell(self, picks, **more):
        self.socket.say(urlencode({"picks": picks, "log_from": self.log_from, "in_sight": 1, **more}))

    def _hear(self, message):
        if not message.startswith(b"{") and (update := zlib.decompress(message)).startswith(b"position"):
            if seq := SEQ.search(update):
                self.seq = int(seq[1])
            self.news.set()


class PageTable:
    """Four-seat Mare Balticum. It knows the seed, so that choosing a move costs the server nothing."""

    def __init__(self, server, seed, spectators=0):
        self.server, self.dice, self.spectators, self.moves = server, random.Random(seed), spectators, 0

    async def open(self):
        port, api = self.server.port, await wire.http(self.server.port)
        path, tokens = await open_table(api, "mare-balticum", SEATS)
        api.transport.abort()
        self.history = Context(Settings(self.server.redis_url)).store.load(path.rpartition("/")[2]).history
        self.tabs = [await Tab().open(port, path, token, seat) for seat, token in enumerate(tokens)]
        self.tabs += [await Tab().open(port, path) for _ in range(self.spectators)]
        return self

    async def play(self, latencies, until_time=float("inf"), until_move=float("inf"), pause=0):
        """A move counts from when it is sent until every tab shows it."""
        while (
            (table := self.history.table).waiting_for
            and time.monotonic() < until_time
            and self.moves < until_move
        ):
            seat = table.waiting_for[0]
            move = random_move(table.legal(seat), self.dice)
            self.history = self.history.after(Move(seat, move), 0)
            sent = await self.tabs[seat].play(move, table.prompt(seat))
            for tab in self.tabs:
                await tab.shows(self.history.last.seq)
            latencies.append(time.monotonic() - sent)
            self.moves += 1
            await asyncio.sleep(pause)

    def close(self):
        for tab in self.tabs:
            tab.close()
