"""Wakes this process's sockets when something that they follow changes, with one Redis subscription.

A topic is the id of a table or a tournament, or one of those in `service/store/topics.py`.
"""

import logging
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import NoReturn

from events.errors import NotFound
from service.live.presence import Presence
from service.store import changes, topics
from service.store.clock import Clock
from service.store.errors import StoreError
from service.store.tables import TableStore

HEARTBEAT_SECONDS = 4.0
RETRY_SECONDS = 0.5

log = logging.getLogger(__name__)


class Watcher:
    def __init__(self, hub: "Hub", wake: threading.Event) -> None:
        self._hub, self.wake = hub, wake
        self.topics: frozenset[str] = frozenset()
        self.news: dict[str, int | None] = {}
        """The topics that have changed. A table's has its version, if that is known."""
        self.owes_heartbeat = False

    def follow(self, wanted: frozenset[str]) -> None:
        if wanted != self.topics:
            self._hub.move(self, self.topics - wanted, wanted - self.topics)
            self.topics = wanted

    def take_news(self) -> dict[str, int | None]:
        news, self.news = self.news, {}
        return news

    def take_heartbeat(self) -> bool:
        is_owed, self.owes_heartbeat = self.owes_heartbeat, False
        return is_owed


class Hub:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self.presence = Presence(store, clock)
        self.closed = False
        self.told_at: dict[str, float] = {}
        """When each topic last had news, or a new watcher. They can share a reading that began after that."""
        self._store = store
        self._watchers: set[Watcher] = set()
        self._followers: dict[str, set[Watcher]] = {}
        self._versions: dict[str, int | None] = {}
        self._listening = False
        store.on_change = self._tell

    @contextmanager
    def watch(self, wake: threading.Event, table_id: str, players: Sequence[str]) -> Iterator[Watcher]:
        """Sets `wake` at all news and every heartbeat. Meanwhile these players count as connected."""
        if not self._listening:
            self._listening = True
            threading.Thread(target=self._listen, daemon=True).start()
        watcher = Watcher(self, wake)
        self._watchers.add(watcher)
        try:
            # Watching goes on while the store refuses writes; presence is renewed when it recovers.
            with suppress(StoreError):
                self.presence.arrive(table_id, players)
            yield watcher
        finally:
            watcher.follow(frozenset())
            self._watchers.discard(watcher)
            with suppress(StoreError, NotFound):
                self.presence.leave(table_id, players)

    def move(self, watcher: Watcher, dropped: frozenset[str], added: frozenset[str]) -> None:
        for topic in added:
            self._followers.setdefault(topic, set()).add(watcher)
            self.told_at[topic] = time.monotonic()
        for topic in dropped:
            self._followers[topic].discard(watcher)
            if not self._followers[topic]:
                del self._followers[topic], self.told_at[topic]
                self._versions.pop(topic, None)

    @property
    def sockets(self) -> int:
        return len(self._watchers)

    def close(self) -> None:
        """Makes every socket close, for a restart."""
        self.closed = True
        for watcher in tuple(self._watchers):
            watcher.wake.set()

    def _tell(self, topic: str, version: int | None) -> None:
        if topic in self._followers:
            self.told_at[topic], self._versions[topic] = time.monotonic(), version
            for watcher in tuple(self._followers[topic]):
                watcher.news[topic] = version
                watcher.wake.set()

    def _listen(self) -> NoReturn:
        while True:
            try:
                changes.listen(self._store, self._tell, self._doubt_all, self._beat, HEARTBEAT_SECONDS)
            except StoreError as error:
                log.debug("live updates wait for Redis: %s", error)
                time.sleep(RETRY_SECONDS)

    def _doubt_all(self) -> None:
        """Whatever was announced while nobody listened is lost."""
        for topic in tuple(self._followers):
            self._tell(topic, None)

    def _beat(self) -> None:
        """Reads each table's version too, so that a commit whose answer was lost leaves no board stale."""
        if not self._watchers:
            return
        places = [topic for topic in self._followers if topics.is_a_place(topic)]
        for topic, version in changes.versions(self._store, places).items():
            if version != self._versions.get(topic):
                self._tell(topic, version)
        for watcher in tuple(self._watchers):
            watcher.owes_heartbeat = True
            watcher.wake.set()
        with suppress(StoreError):
            self.presence.renew()
