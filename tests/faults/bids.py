"""A bid whose sending is timed to the millisecond, and whose answer is read later."""

import http.client
import json
import time
from contextlib import closing, suppress
from urllib.parse import urlencode

import httpx

from tests.support.api import Api, bearing
from tests.support.disputes import HOURGLASS, bid, record

TIMER_SECONDS = 3


class Bid:
    """Ann's, at a table of its own."""

    def __init__(self, server, timer="hourglass", route="API", connection="open", seconds=TIMER_SECONDS):
        self.timer, self.route, self._is_open = timer, route, connection == "open"
        self.table = Api(server.url).open_table("blackrock-city", 2, **{f"{timer}_seconds": seconds})
        self.table.sit("Ann")
        self._headers = bearing(self.table.tokens[0])
        if route == "page":
            self._headers = {"Origin": server.url, "Content-Type": "application/x-www-form-urlencoded"}
            with httpx.Client(base_url=server.url, trust_env=False, timeout=30) as browser:
                claim, link = f"{self.table.path}/claim", {"secret": self.table.tokens[0]}
                browser.get(claim)
                assert browser.post(claim, data=link, headers=self._headers).status_code == 303
                cookies = "; ".join(map("=".join, browser.cookies.items()))
            self._headers |= {"Cookie": cookies, "HX-Request": "true"}
        self.connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)

    def start_timer(self):
        self.table.sit("Bo")
        if self.timer == "hourglass":
            self.table.move(1, HOURGLASS)
        view = self.table.view(0)
        self.deadline, self._prompt = view["deadlines"][self.timer], view["prompt"]
        if self._is_open:
            self.connection.request("GET", "/healthz")
            self.connection.getresponse().read()
        return self

    def request(self):
        """The path, the body and the headers."""
        if self.route == "API":
            body = json.dumps({"move": bid(2), "prompt": self._prompt, "key": "the bid"})
            return f"/api/v1{self.table.path}/moves", body.encode(), self._headers
        body = urlencode({"move": json.dumps(bid(2)), "prompt": self._prompt, "confirmed": "on"})
        return f"{self.table.path}/moves?seat=0", body.encode(), self._headers

    def send(self):
        try:
            self.connection.request("POST", *self.request())
        except ConnectionError:  # The process at the other end has been killed.
            self.connection.close()
            self.connection.request("POST", *self.request())
        self.sent = time.time() * 1000

    def status(self):
        """None if the connection is lost."""
        with closing(self.connection), suppress(OSError, http.client.HTTPException):
            return self.connection.getresponse().status
        return None

    def insist(self):
        """Sends it again for as long as the server says that it cannot store it."""
        while (status := self.status()) in (None, 503):
            time.sleep(0.3)
            self.send()
        return status

    def stands(self):
        for event in self.table.events():
            if event["type"] == "HourglassRanOut" or event["data"].get("by") == "clock":
                return False
            if event["data"].get("move") == bid(2):
                return True
        return False

    def close_table(self):
        for token in self.table.tokens:
            self.table.api.post(f"{self.table.path}/abandon", token=token)
        return record(self.table)


def sleep_until(ms):
    time.sleep(max(ms / 1000 - time.time(), 0))
