"""A table page that does as socket.js does: it asks while its socket is gone, and never reloads."""

import re
import threading
import time
import zlib
from contextlib import suppress
from copy import copy

import httpx
import websocket

from tests.faults.client import PATIENCE_SECONDS
from tests.support.api import Api, Table
from tests.support.live_pages import LivePage, version_of
from tests.support.servers import wait_until

SILENCE_SECONDS = 10
LOST = (httpx.HTTPError, websocket.WebSocketException, OSError)


class Tab(LivePage):
    def __init__(self, url, game, seat=None):
        self.closed, self.failure, self.connections = False, None, 0
        super().__init__(Table(Api(url), game.id, tokens=game.tokens), seat)
        threading.Thread(target=self._follow, daemon=True).start()

    def shows(self, seq):
        def has_come():
            if self.failure:
                raise self.failure
            return int(re.search(r'data-seq="(\d+)"', self.page)[1]) >= seq

        wait_until(has_come, PATIENCE_SECONDS)

    def must_end_as_a_fresh_one(self):
        def at_its_version():
            self.shows(0)
            with suppress(*LOST):
                fresh, now = self.fresh(), copy(self)
                if version_of(fresh) == version_of(now.page):
                    now.must_equal(fresh)
                    return True
            return False

        wait_until(at_its_version, PATIENCE_SECONDS, 0.2)

    def close(self):
        self.closed = True
        if self.socket:
            with suppress(*LOST):
                self.socket.abort()

    def load(self):
        def loaded():
            with suppress(*LOST):
                return self.fresh()

        self.page = wait_until(loaded, PATIENCE_SECONDS, 0.2)

    def get(self, path, **headers):
        answer = super().get(path, **headers)
        if answer.status_code == 503:
            answer.raise_for_status()
        assert answer.status_code == 200, answer.text
        return answer

    def _follow(self):
        try:
            while not self.closed:
                with suppress(*LOST):
                    self._listen()
                with suppress(*LOST):
                    if not self.closed:
                        self.poll()
                time.sleep(0.5)
        except Exception as error:
            self.failure = error

    def _listen(self):
        self.open_socket(self.has(), SILENCE_SECONDS)
        self.connections += 1
        try:
            while not self.closed and (message := self.socket.recv()):
                if isinstance(message, bytes):
                    self.take_in(zlib.decompress(message).decode())
        finally:
            self.socket.shutdown()
