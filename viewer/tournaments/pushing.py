"""What a tournament page's socket is sent: the regions that have changed, and a heartbeat."""

import threading
import time
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from flask import render_template
from simple_websocket import Server

from service.http.context import current
from service.model.stored_tournament import StoredTournament
from service.tournaments.hosting import must_host
from viewer.http.person import person
from viewer.http.sharing import shared_link
from viewer.render.regions import drawing, stamp_of
from viewer.table.drawing import Update
from viewer.table.pushing import greeting, heartbeat
from viewer.tournaments.evening import Evening

PAUSE_SECONDS = 1.0
"""Between two updates, so that what many busy tables do reaches a phone together."""


def update_of(evening: Evening, page: str, held: frozenset[int]) -> Update:
    if page == "docket":
        must_host(evening.stored, evening.caller)
    with drawing(held) as drawn:
        swaps, after = drawn.changes(render_template("tournaments/regions.html", evening=evening, page=page))
    return Update(swaps, stamp_of(held), after)


@dataclass
class _Reading:
    """One for all of a tournament's sockets. They take turns, so each finds what the first has drawn."""

    stored: StoredTournament | None = None
    began: float = 0
    turn: threading.Lock = field(default_factory=threading.Lock)


_readings: WeakValueDictionary[str, _Reading] = WeakValueDictionary()


class Pusher:
    def __init__(self, connection: Server, tournament_id: str, page: str) -> None:
        self._ctx, self._connection, self._id, self._page = current(), connection, tournament_id, page
        self._caller, self._reading = person(), _readings.setdefault(tournament_id, _Reading())
        self._held: frozenset[int] = frozenset()
        self._shown: object = None
        self._quiet_until = 0.0

    def send(self, _version: int | None) -> None:
        if self._shown is None:
            self._connection.send(greeting(None))
        elif (left := self._quiet_until - time.monotonic()) > 0:
            time.sleep(left)
        with self._reading.turn:
            update = self._update(self._latest())
        self._connection.send(update.message if update and update.swaps else heartbeat(None))

    def _latest(self) -> StoredTournament:
        reading, now = self._reading, time.monotonic()
        if reading.stored is None or reading.began <= self._ctx.hub.told_at[self._id]:
            reading.stored, reading.began = self._ctx.tournaments.load(self._id), now
        return reading.stored

    def _update(self, stored: StoredTournament) -> Update | None:
        evening, before = Evening(stored, self._caller), self._shown
        self._shown = stored.version, shared_link("").url, stored.roster.requests and evening.questions
        # What a dispute says can change while the tournament does not.
        if self._shown == before and not evening.has_docket:
            return None
        update = update_of(evening, self._page, self._held)
        if self._held and update.swaps:
            self._quiet_until = time.monotonic() + PAUSE_SECONDS
        self._held = update.held
        return update
