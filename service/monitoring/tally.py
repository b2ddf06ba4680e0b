"""What one process has counted. It adds that to totals in Redis, so any web process can answer for all."""

import threading
import time
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import NoReturn

from events.chain import Event
from events.table.state import Table
from service.model.ids import new_id
from service.monitoring.logs import note
from service.store.counters import Counters
from service.store.errors import StoreError

BOUNDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1.0, 2.5, 5.0)
"""Of every histogram, in seconds."""
REPORT_SECONDS = 2


class Tally:
    def __init__(self, counters: Counters, sockets: Callable[[], int]) -> None:
        self.counts: defaultdict[tuple[object, ...], float] = defaultdict(float)
        """By a metric's name and its labels' values."""
        self._counters, self._sockets, self._id = counters, sockets, new_id(8)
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
        with self._reporting:
            counts, sockets = self.counts.copy(), self._sockets()
            added = {
                " ".join(map(str, name)): more
                for name, count in counts.items()
                if (more := count - self._reported.get(name, 0))
            }
            if added or sockets or self._had_sockets:
                self._counters.report(added, self._id, sockets if sockets or self._had_sockets else None)
            self._reported, self._had_sockets = counts, bool(sockets)

    def _report_forever(self) -> NoReturn:
        while True:
            time.sleep(REPORT_SECONDS)
            with suppress(StoreError):
                self.report()
