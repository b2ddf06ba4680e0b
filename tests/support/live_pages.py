"""A page that is kept live over a real socket, as its scripts would keep it, but with no browser."""

import re
import zlib
from copy import copy
from html import unescape
from types import SimpleNamespace
from urllib.parse import urlencode

import httpx
import websocket

from viewer.http.updates import BETWEEN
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


def has(*parts):
    """The headers of a poll by a tab that has nothing of these parts yet."""
    return {"Timeglas-Has": urlencode(dict.fromkeys(parts, "")), "HX-Request": "true"}


def feed_address(page, attribute="hx-get"):
    address = unescape(re.search(f'{attribute}="([^"]+)"', element(page, "feed"))[1])
    return address if "?" in address else f"{address}?"


def polled(client, path, part, **fields):
    """What fills in one live part of that page."""
    address = feed_address(client.get(path, follow_redirects=True).text)
    return client.get(f"{address}&{urlencode(fields)}", headers=has(part))


def banner_of(client, path="/library", **fields):
    answer = polled(client, path, "calls", **fields)
    assert answer.status_code == 200, answer.text
    return answer.text


def live_regions(page):
    """The markup of each part's outermost regions."""
    found = {}
    for tag in re.findall('<[^<>]* data-live="[^<>]*>', page):
        id, part = (re.search(f' {name}="([^"]+)"', tag)[1] for name in ("id", "data-live"))
        found[part] = found.get(part, "") + element(page, id)
    return found


class LivePage:
    """A table's page, of which it follows only the position."""

    def __init__(self, table, seat=None, language="en"):
        self.path = table.path + ("" if seat is None else f"?seat={seat}")
        self.cookies = {"timeglas": table.token(seat) or "s" * 32, "timeglas-language": language}
        self.http = httpx.Client(base_url=table.api.url, trust_env=False, timeout=30, follow_redirects=True)
        self.received, self.socket = [], None
        self.load()

    def parts(self):
        return ["position"]

    def stamp(self, part):
        return stamp_of({int(digest, 16) for digest in digests(live_regions(self.page)[part])})

    def has(self):
        regions = live_regions(self.page)
        return urlencode({part: " ".join(digests(regions[part])) for part in self.parts()})

    def fields(self):
        return urlencode(re.findall(r'name="(\w+)"[^<>]* value="([^"]*)"[^<>]* data-live-field', self.page))

    def get(self, path, **headers):
        return self.http.get(path, headers={"Cookie": self._cookie(), **headers})

    def post(self, path, **form):
        return self.http.post(path, data=form, headers={"Cookie": self._cookie(), "HX-Request": "true"})

    def fresh(self):
        return self.get(self.path).text

    def load(self):
        self.page = self.fresh()
        self.connect()

    def open_socket(self, has, timeout=30):
        address = str(self.http.base_url.copy_with(scheme="ws").join(feed_address(self.page, "data-socket")))
        self.socket = websocket.create_connection(address, cookie=self._cookie(), timeout=timeout)
        self.socket.send(f"{self.fields()}&{urlencode({'has': has})}")

    def connect(self):
        """It asks for all of the position, so that it can tell when the socket is under way.

        The old socket goes only once the new one is open, so its seat stays connected throughout.
        """
        old = self.socket
        self.open_socket("position=")
        self.hear()
        if old:
            old.close()

    def hear(self):
        """Takes in the socket's next update."""
        while isinstance(message := self.socket.recv(), str):
            assert message, "the socket was closed"
        self.take_in(zlib.decompress(message).decode())

    def take_in(self, update):
        part, before, after, swaps = update.split(" ", 3)
        assert int(before) in (0, self.stamp(part))
        self.received.append(swaps)
        self.page = swapped(self.page, swaps)
        assert self.stamp(part) == int(after)
        return swaps

    def poll(self):
        answer = self.get(
            f"{feed_address(self.page)}&{self.fields()}&polls=1", **{"Timeglas-Has": self.has()}
        )
        return "".join(map(self.take_in, answer.text.split(BETWEEN)))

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


class AnyPage(LivePage):
    """It follows all of its parts. `cookies` are those besides the person's."""

    def __init__(self, api, path, *tokens, has_socket=True, cookies=()):
        self.has_socket, self.more_cookies = has_socket, dict(cookies)
        super().__init__(
            SimpleNamespace(api=api, path=path, token=lambda seat: ".".join(filter(None, tokens)))
        )

    def parts(self):
        return [*live_regions(self.page)]

    def load(self):
        self.cookies |= self.more_cookies
        super().load()

    def connect(self):
        if self.has_socket:
            self.open_socket(self.has())

    def shown(self):
        """Without the front page's times, which move on by themselves."""
        times = r'<span class="faint[^"]*">[^<]*(ago|left)</span>|data-drawn="\w+"'
        return {part: re.sub(times, "", markup) for part, markup in live_regions(self.page).items()}

    def must_become_a_fresh_one(self):
        """A fresh one is loaded again at each heartbeat, since the page may have got ahead of the last."""
        for _ in range(8):
            fresh = copy(self)
            fresh.page, fresh.received = self.fresh(), []
            fresh.poll()
            if not self.has_socket:
                self.poll()
            while self.has_socket and self.shown() != fresh.shown():
                if isinstance(message := self.socket.recv(), str):
                    break
                self.take_in(zlib.decompress(message).decode())
            if self.shown() == fresh.shown():
                return
        assert self.shown() == fresh.shown()

    def close(self):
        if self.socket:
            self.socket.close()
