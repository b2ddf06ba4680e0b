"""The tables that this process has folded lately, bounded by their events: each takes about 2 KB."""

import threading

from cachetools import TTLCache

from service.model.stored_table import StoredTable

EVENTS_IN_PLAY = 200_000
EVENTS_ENDED = 20_000
"""Ended games have a small cache of their own, so that browsing the library evicts no running game."""
KEPT_SECONDS = 600


class TableCache:
    def __init__(self) -> None:
        self._in_play, self._ended = _bounded(EVENTS_IN_PLAY), _bounded(EVENTS_ENDED)
        self._lock = threading.Lock()

    def get(self, table_id: str) -> StoredTable | None:
        with self._lock:
            return self._in_play.get(table_id) or self._ended.get(table_id)

    def keep(self, stored: StoredTable) -> StoredTable:
        with self._lock:
            if stored.table.has_ended:
                self._in_play.pop(stored.id, None)
                self._ended[stored.id] = stored
            else:
                self._in_play[stored.id] = stored
        return stored


def _bounded(events: int) -> TTLCache[str, StoredTable]:
    # A table's size is capped at half the cache, or a very long one would be folded again for every request.
    return TTLCache(
        events, KEPT_SECONDS, getsizeof=lambda stored: min(len(stored.history.events), events // 2)
    )
