"""What one process has counted. It adds that to totals in Redis, so any web process can answer for all."""

import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from redis import Redis, RedisError

from events.chain import Event
from events.table.state import Table
from service.caller import new_id
from service.monitoring.logs import note
from service.store import keys

TOTALS = keys.fleeting("metrics")
SOCKETS = keys.fleeting("sockets")
BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)
"""Of every histogram, in seconds."""
REPORT_SECONDS = 2
SOCKETS_LAPSE_SECONDS = 10
"""A process that has not reported its sockets for so long has died."""


class Tally:
    def __init__(self, redis: Redis, sockets: Callable[[], int]) -> None:
        self.counts: defaultdict[tuple[object, ...], float] = defaultdict(float)
        """By a metric's name and its labels' values."""
        self._redis, self._sockets, self._id = redis, sockets, new_id(8)
        self._reported: dict[tuple[object, ...], float] = {}
        self._had_sockets = False
        self._reporting = threading.Lock()

    def observe(self, name: str, label: str, seconds: float) -> None:
        self.counts[name, label, bisect_left(BOUNDS, seconds)] += 1
        self.counts[name, label, "sum"] += seconds

    def stepped(self, before: Table, after: Table, events: Sequence[Event]) -> None:
        """For each step that this process has stored."""
        first, due = events[0], before.next_deadline
        if "move" in first.data:
            self.counts["moves", after.game.id, first.data["by"]] += 1
        # An overdue deadline is applied before anything else, so this step is what it demanded.
        if due and first.at >= due[0] and first.type != "TableRestored":
            self.observe("timer_lateness_seconds", due[1], (first.at - due[0]) / 1000)
        if after.status != before.status:
            self.counts["games", after.game.id, after.status] += 1
            note("game", game=after.game.id, status=after.status, players=len(after.nonces))

    def keep_reporting(self) -> None:
        threading.Thread(target=self._report_forever, daemon=True).start()

    def report(self) -> None:
        """Writes nothing if there is nothing new, so that an idle server leaves its disk alone."""
        with self._reporting, self._redis.pipeline() as writes:
            counts, sockets = self.counts.copy(), self._sockets()
            for name, count in counts.items():
                if added := count - self._reported.get(name, 0):
                    writes.hincrbyfloat(TOTALS, " ".join(map(str, name)), added)
            if sockets:
                writes.hset(SOCKETS, self._id, f"{sockets} {self._redis.time()[0]}")
            elif self._had_sockets:
                writes.hdel(SOCKETS, self._id)
            writes.execute()
            self._reported, self._had_sockets = counts, bool(sockets)

    def _report_forever(self) -> NoReturn:
        while True:
            time.sleep(REPORT_SECONDS)
            with suppress(RedisError):
                self.report()
