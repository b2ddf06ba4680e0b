"""What one tab's socket is sent: an update for each part that has changed, and otherwise a heartbeat."""

import json
import time
from collections.abc import Callable
from dataclasses import dataclass
from urllib.parse import parse_qsl

from flask import request
from simple_websocket import Server
from werkzeug.datastructures import ImmutableMultiDict

from events.errors import Forbidden
from events.refusal import N_
from service.http.context import current
from service.live.hub import Watcher
from viewer.http.sharing import shared_link
from viewer.http.updates import cookies_digest, edition
from viewer.live.part import Part

Held = frozenset[int]


@dataclass
class _Shown:
    part: Part
    held: Held
    is_stale: bool = True
    drawn_at: float = float("-inf")


class Feed:
    """Each update goes from what was last sent to the present, so a slow reader is owed no queue.

    A tab's messages are queries, which add its fields to those of the address. The first also has `has`.
    """

    def __init__(self, connection: Server, parts_in: Callable[[str], list[tuple[Part, Held]]]) -> None:
        self._connection, self._parts_in, self._clock = connection, parts_in, current().clock
        self._address = [*request.args.items(multi=True)]
        self._shown: list[_Shown] | None = None
        self._server_url: str | None = None

    def hear(self, message: str | bytes) -> None:
        before, told = request.args, parse_qsl(message) if isinstance(message, str) else []
        # The parts then read the tab's fields just as they do when it polls.
        request.args = ImmutableMultiDict([*self._address, *told])
        if self._shown is None:
            self._shown = [_Shown(*found) for found in self._parts_in(request.args.get("has", ""))]
            return
        for shown in self._shown:
            shown.part.hear_fields()
            shown.is_stale |= any(before.get(name) != request.args.get(name) for name in shown.part.fields)

    def send(self, watcher: Watcher) -> float | None:
        """Returns the seconds until a part that is pausing may be drawn, if there is one."""
        if self._server_url is None:
            self._server_url = shared_link("").url
            self._beat(edition=edition(), cookies=cookies_digest())
        news, owes_heartbeat = watcher.take_news(), watcher.take_heartbeat()
        if owes_heartbeat:
            self._note_time()
        waits = []
        for shown in self._shown or ():
            shown.is_stale |= shown.part.is_changed_by(news)
            if not shown.is_stale:
                continue
            if (wait := shown.drawn_at + shown.part.pause - time.monotonic()) > 0:
                waits.append(wait)
            else:
                self._draw(shown, watcher)
        if owes_heartbeat:
            self._beat()
        return min(waits, default=None)

    def _note_time(self) -> None:
        # Invitations hold this machine's address, which the network can change.
        was, self._server_url, now = self._server_url, shared_link("").url, time.monotonic()
        for shown in self._shown or ():
            shown.is_stale |= now - shown.drawn_at >= shown.part.lasts or was != self._server_url

    def _draw(self, shown: _Shown, watcher: Watcher) -> None:
        part = shown.part
        if not part.topics <= watcher.topics:
            self._follow(watcher)
        shown.drawn_at, topics = time.monotonic(), part.topics
        update = part.update(shown.held)
        shown.held, shown.is_stale = update.held, False
        if update.swaps:
            self._connection.send(update.message)
        if part.must_reconnect:
            raise Forbidden(N_("That needs a seat of your own at this table."))
        if part.topics != topics:
            # What it has only now learnt to follow may have changed since it was read.
            shown.is_stale = not part.topics <= watcher.topics
            self._follow(watcher)
            watcher.wake.set()

    def _follow(self, watcher: Watcher) -> None:
        watcher.follow(frozenset[str]().union(*(shown.part.topics for shown in self._shown or ())))

    def _beat(self, **more: str) -> None:
        self._connection.send(json.dumps({"now": self._clock.now(), **more}))
