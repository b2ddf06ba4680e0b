"""Tells this process's sockets when their table changes, with one Redis subscription for all of them."""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import NoReturn

from redis import RedisError

from service.clock import Clock
from service.presence import Presence
from service.problems import NotFound
from service.store import keys
from service.store.tables import TableStore

HEARTBEAT_SECONDS = 4.0
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


@dataclass(eq=False)
class Watcher:
    wake: threading.Event
    pulse: int | None = None
    """The table's pulse when it was last heard of, or None if that is not known."""


class Hub:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self.presence = Presence(store, clock)
        self.closed = False
        self._store = store
        self._watchers: dict[str, set[Watcher]] = {}
        self._listening = False
        store.on_change = self._tell

    @contextmanager
    def watch(self, table_id: str, wake: threading.Event, players: Sequence[str] = ()) -> Iterator[Watcher]:
        """Sets `wake` at every change and heartbeat. Meanwhile these players count as connected."""
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, daemon=True).start()
        watcher = Watcher(wake)
        self._watchers.setdefault(table_id, set()).add(watcher)
        try:
            # Watching goes on while the store refuses writes; presence is renewed when it recovers.
            with suppress(RedisError):
                self.presence.arrive(table_id, players)
            yield watcher
        finally:
            self._watchers[table_id].discard(watcher)
            if not self._watchers[table_id]:
                del self._watchers[table_id]
            with suppress(RedisError, NotFound):
                self.presence.leave(table_id, players)

    @property
    def sockets(self) -> int:
        return sum(map(len, self._watchers.values()))

    def close(self) -> None:
        """Makes every socket close, for a restart."""
        self.closed = True
        for table_id in list(self._watchers):
            self._tell(table_id, None)

    def _tell(self, table_id: str, pulse: int | None) -> None:
        for watcher in tuple(self._watchers.get(table_id, ())):
            watcher.pulse = pulse
            watcher.wake.set()

    def _listen(self) -> NoReturn:
        while True:
            try:
                self._listen_while_connected()
            except RedisError as error:
                log.debug("live updates wait for Redis: %s", error)
                time.sleep(RETRY_SECONDS)

    def _listen_while_connected(self) -> NoReturn:
        with self._store.redis.pubsub(ignore_subscribe_messages=True) as changes:
            changes.subscribe(keys.CHANGES)
            while True:
                self._beat()
                next_beat = time.monotonic() + HEARTBEAT_SECONDS
                while (left := next_beat - time.monotonic()) > 0:
                    if message := changes.get_message(timeout=left):
                        self._hear(*message["data"].decode().split())

    def _hear(self, origin: str, *news: str) -> None:
        """`news` is each table's id, then its pulse. This process's own sockets have been told already."""
        if origin != self._store.origin:
            for table_id, pulse in zip(news[::2], news[1::2], strict=True):
                self._tell(table_id, int(pulse))

    def _beat(self) -> None:
        """Reads each pulse from the store, so that a lost announcement cannot leave a board stale."""
        table_ids = list(self._watchers)
        with self._store.redis.pipeline(transaction=False) as pipeline:
            for table_id in table_ids:
                pipeline.hget(keys.table(table_id, "about"), "pulse")
            pulses = pipeline.execute()
        for table_id, pulse in zip(table_ids, pulses, strict=True):
            self._tell(table_id, pulse and int(pulse))
        with suppress(RedisError):
            self.presence.renew()
