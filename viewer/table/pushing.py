"""What one table page's socket is sent: the regions that each change touches, and a heartbeat."""

import json
from contextlib import suppress

import msgspec
from flask import Response, request
from simple_websocket import Server

from events.errors import Forbidden
from events.refusal import N_
from service.http.context import current
from service.model.stored_table import StoredTable
from viewer.http import updates
from viewer.http.preferences import preferred
from viewer.http.sharing import shared_link
from viewer.render.regions import Own, digest_of
from viewer.table.drawing import Update, Wanted, only_watches, update_for, update_for_spectators
from viewer.table.snapshot import snapshot_at
from viewer.table.tab import Tab

_decode_wanted = msgspec.json.Decoder(Wanted).decode


def cookies_digest() -> str:
    """A socket is drawn by the cookies that it was opened with, so a tab opens another when they change."""
    return f"{digest_of(repr(sorted(request.cookies.items())).encode()):x}"


def heartbeat(version: int | None, **more: str) -> str:
    return json.dumps({"pulse": version, "now": current().clock.now(), **more})


def greeting(version: int | None) -> str:
    return heartbeat(version, edition=updates.edition(), cookies=cookies_digest())


def polled(drawn: Update, **headers: object) -> Response:
    """The same update for a tab that has asked for it."""
    response = updates.update(drawn.swaps, drawn.held, **headers)
    response.headers["Timeglas-Now"] = str(current().clock.now())
    response.headers["Timeglas-Cookies"] = cookies_digest()
    return response


class Pusher:
    """Each update goes from what was last sent to the present, so a slow reader is owed no queue."""

    def __init__(self, connection: Server, table_id: str, players: list[str], wanted: Wanted) -> None:
        self._ctx, self._connection, self._table_id = current(), connection, table_id
        self._players, self._wanted, self._hints = players, wanted, preferred("hints")
        self._held: frozenset[int] = frozenset()
        self._shown: tuple[int, Wanted] | None = None
        self._invitation: str | None = None
        """The address that a lobby was last drawn with."""
        self._seq = 0
        self._own = Own()
        self._last: Tab | None = None
        self._standing: object = None

    def hear(self, message: str | bytes) -> None:
        with suppress(msgspec.DecodeError):
            self._wanted = _decode_wanted(message)

    def send(self, version: int | None) -> None:
        if self._shown is None:
            self._connection.send(greeting(version))
        elif self._shown == (version, self._wanted) and not self._has_old_address():
            self._connection.send(heartbeat(version))
            return
        snapshot = snapshot_at(self._ctx, self._table_id, version)
        stored, tab = snapshot.stored, self._tab(snapshot.stored)
        self._invitation = shared_link("").url if stored.table.status == "open" else None
        if tab is None:
            wanted = self._wanted
            update = update_for_spectators(snapshot, wanted, self._held, self._hints)
        else:
            if self._seq and stored.history.last.seq > self._seq and stored.history.last.seat == tab.seat:
                self._wanted = msgspec.structs.replace(self._wanted, picks="")  # They led to this move.
            wanted = self._wanted
            update = update_for(tab, snapshot, wanted, self._held, own=self._own)
        self._held, self._shown, self._seq = update.held, (stored.version, wanted), stored.history.last.seq
        self._connection.send(update.message if update.swaps else heartbeat(stored.version))
        if tab and tab.present != self._players:
            raise Forbidden(N_("That needs a seat of your own at this table."))

    def _has_old_address(self) -> bool:
        return self._invitation is not None and self._invitation != shared_link("").url

    def _tab(self, stored: StoredTable) -> Tab | None:
        """Decided from the very table that is drawn. None for someone who only watches."""
        standing, tab = (stored.roster_revision, stored.table.status), self._last
        # Only on a device that is passed round does a move change whose tab it is.
        if standing != self._standing or (tab and tab.passed_round):
            tab = Tab.of(stored)
            self._last, self._standing = tab if self._players or not only_watches(tab) else None, standing
        return self._last and Tab(stored, self._last.caller, self._last.seat, self._last.passed_round)
