"""A page that is kept live over a real socket, as its scripts would keep it, but with no browser."""

import json
import re
import zlib
from html import unescape
from types import SimpleNamespace

import httpx
import websocket

from viewer.render.regions import stamp_of

REGIONS = ("position", "chat-lines", "table-actions", "to-replay", "chat-form")
"""Those of table/regions.html, but for the log, which is longer on a page that has been open for longer."""
SWAP = ' hx-swap-oob="morph"'


def element(markup, id):
    start = markup.rindex("<", 0, markup.index(f' id="{id}"'))
    tag, depth = re.match(r"<(\w+)", markup[start:])[1], 0
    for found in re.compile(rf"<(/?){tag}\b[^>]*?(/?)>").finditer(markup, start):
        depth += -1 if found[1] else 0 if found[2] else 1
        if not depth:
            return markup[start : found.end()]
    raise AssertionError(f"#{id} is not closed")


def swapped(page, swaps):
    for id in re.findall(rf' id="([^"]+)"[^<]*?{SWAP}', swaps):
        shown = element(page, id)
        filled = re.sub(
            '<template data-kept="([^"]+)"></template>',
            lambda stub, shown=shown: element(shown, stub[1]),
            element(swaps, id).replace(SWAP, ""),
        )
        page = page.replace(shown, filled)
    return page


def digests(markup):
    return re.findall('data-drawn="([0-9a-f]+)"', markup)


def log_of(page):
    return re.findall("<li .*?</li>", re.sub(r' data-drawn="\w+"|\s*\n\s*', "", element(page, "log-lines")))


def version_of(page):
    return int(re.search(r'data-pulse="(\d+)"', page)[1])


class LivePage:
    def __init__(self, table, seat=None, language="en"):
        self.path = table.path + ("" if seat is None else f"?seat={seat}")
        self.cookies = {"timeglas": table.token(seat) or "s" * 32, "timeglas-language": language}
        self.http = httpx.Client(base_url=table.api.url, trust_env=False, timeout=30, follow_redirects=True)
        self.received, self.socket = [], None
        self.load()

    @property
    def stamp(self):
        return stamp_of({int(digest, 16) for digest in digests(self.page)})

    def get(self, path, **headers):
        return self.http.get(path, headers={"Cookie": self._cookie(), **headers})

    def post(self, path, **form):
        return self.http.post(path, data=form, headers={"Cookie": self._cookie(), "HX-Request": "true"})

    def fresh(self):
        return self.get(self.path).text

    def load(self):
        self.page = self.fresh()
        self.connect()

    def address(self, attribute):
        found = unescape(re.search(f'{attribute}="([^"]+)"', element(self.page, "live"))[1])
        log_from = re.search(r'name="log_from" value="(\d+)"', self.page)[1]
        return f"{found}{'&' if '?' in found else '?'}log_from={log_from}"

    def connect(self):
        """The old socket goes only once the new one is open, so its seat stays connected throughout."""
        old, address = self.socket, self.address("data-socket")
        self.socket = websocket.create_connection(address, cookie=self._cookie(), timeout=30)
        self.greeting = json.loads(self.socket.recv())
        self.hear()
        if old:
            old.close()

    def hear(self):
        """Takes in the socket's next update."""
        while isinstance(message := self.socket.recv(), str):
            assert message, "the socket was closed"
        self.take_in(message)

    def take_in(self, message):
        before, after, swaps = zlib.decompress(message).decode().split(" ", 2)
        assert int(before) in (0, self.stamp)
        self.received.append(swaps)
        self.page = swapped(self.page, swaps)
        assert self.stamp == int(after)

    def poll(self):
        answer = self.get(self.address("hx-get"), **{"Timeglas-Has": " ".join(digests(self.page))})
        self.page = swapped(self.page, answer.text)
        assert self.stamp == int(answer.headers["Timeglas-Stamp"])
        return answer.text

    def catch_up(self):
        """Until it shows the table's present version. Gives a page that was loaded at that version."""
        while version_of(fresh := self.fresh()) != version_of(self.page):
            self.hear()
        return fresh

    def must_equal(self, fresh):
        for id in REGIONS:
            assert element(self.page, id) == element(fresh, id)
        assert log_of(self.page)[: len(log_of(fresh))] == log_of(fresh)

    def _cookie(self):
        return "; ".join(f"{name}={value}" for name, value in self.cookies.items())


class TournamentPage(LivePage):
    def __init__(self, night, token=None, part="", has_socket=True):
        self.has_socket = has_socket
        super().__init__(SimpleNamespace(api=night.api, path=night.path + part, token=lambda seat: token))

    def address(self, attribute):
        found = unescape(re.search(f'{attribute}="([^"]+)"', element(self.page, "live"))[1])
        return str(self.http.base_url.copy_with(scheme="ws").join(found)) if "socket" in attribute else found

    def connect(self):
        if self.has_socket:
            super().connect()

    def must_become_a_fresh_one(self):
        fresh = element(self.fresh(), "main")
        if not self.has_socket:
            self.poll()
        while self.has_socket and digests(element(self.page, "main")) != digests(fresh):
            self.hear()
        assert element(self.page, "main") == fresh
