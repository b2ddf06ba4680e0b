"""Wakes this process's sockets when their table or tournament changes, with one Redis subscription."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NoReturn

from events.errors import NotFound
from service.live.presence import Presence
from service.store import changes
from service.store.clock import Clock
from service.store.errors import StoreError
from service.store.tables import TableStore

HEARTBEAT_SECONDS = 4.0
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    wake: threading.Event
    version: int | None = None
    """The table's version when it was last heard of, or None if that is not known."""


class Hub:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self.presence = Presence(store, clock)
        self.closed = False
        self._store = store
        self._watchers: dict[str, set[Watcher]] = {}
        self._listening = False
        self.told_at: dict[str, float] = {}
        """When each one's sockets were last woken. They can share a reading that began after that."""
        store.on_change = self._tell

    @contextmanager
    def watch(self, table_id: str, wake: threading.Event, players: Sequence[str] = ()) -> Iterator[Watcher]:
        """Sets `wake` at every change and heartbeat. Meanwhile these players count as connected."""
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, daemon=True).start()
        watcher = Watcher(wake)
        self._watchers.setdefault(table_id, set()).add(watcher)
        self.told_at[table_id] = time.monotonic()
        try:
            # Watching goes on while the store refuses writes; presence is renewed when it recovers.
            with suppress(StoreError):
                self.presence.arrive(table_id, players)
            yield watcher
        finally:
            self._watchers[table_id].discard(watcher)
            if not self._watchers[table_id]:
                del self._watchers[table_id], self.told_at[table_id]
            with suppress(StoreError, NotFound):
                self.presence.leave(table_id, players)

    @property
    def sockets(self) -> int:
        return sum(map(len, self._watchers.values()))

    def close(self) -> None:
        """Makes every socket close, for a restart."""
        self.closed = True
        for table_id in list(self._watchers):
            self._tell(table_id, None)

    def _tell(self, table_id: str, version: int | None) -> None:
        if table_id in self.told_at:
            self.told_at[table_id] = time.monotonic()
        for watcher in tuple(self._watchers.get(table_id, ())):
            watcher.version = version
            watcher.wake.set()

    def _listen(self) -> NoReturn:
        while True:
            try:
                changes.listen(self._store, self._tell, self._beat, HEARTBEAT_SECONDS)
            except StoreError as error:
                log.debug("live updates wait for Redis: %s", error)
                time.sleep(RETRY_SECONDS)

    def _beat(self) -> None:
        """Reads each version from the store, so that a lost announcement cannot leave a board stale."""
        for table_id, version in changes.versions(self._store, list(self._watchers)).items():
            self._tell(table_id, version)
        with suppress(StoreError):
            self.presence.renew()
