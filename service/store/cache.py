"""The tables that this process has folded lately. A move reads it seven times, so reading takes no lock."""

import threading
import time
from collections import OrderedDict

from service.sitting import Sitting

MOST_TABLES = 1000
KEPT_SECONDS = 600


class TableCache(dict[str, Sitting]):
    def __init__(self) -> None:
        self._kept_at: OrderedDict[str, float] = OrderedDict()
        self._lock = threading.Lock()

    def keep(self, sitting: Sitting) -> Sitting:
        """Keeps this one, and drops those that are too old or too many."""
        now, kept_at = time.monotonic(), self._kept_at
        with self._lock:
            self[sitting.id], kept_at[sitting.id] = sitting, now
            kept_at.move_to_end(sitting.id)
            while len(kept_at) > MOST_TABLES or now - next(iter(kept_at.values())) > KEPT_SECONDS:
                self.pop(kept_at.popitem(last=False)[0], None)
        return sitting
