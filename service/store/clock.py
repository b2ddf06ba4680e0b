"""The one clock, in Unix milliseconds. It is Redis's, less any step that Redis's has taken.

A process tells a step by its own steady clock. The first to see one stores the correction, for all.
"""

import logging
import time
from collections.abc import Callable
from contextlib import suppress
from math import inf

from redis import Redis, ResponseError

from service.store import keys
from service.store.connection import noticing_silence

SYNC_MS = 1000
STEP_MS = 50
"""Anything smaller is followed."""
SLOW_ANSWER_MS = 200
DRIFT = 0.001
"""How fast two sound clocks can part."""
DOUBT_MS = 2500
"""Time for whoever stored a correction to see that the step has been taken back."""
# These go on while the machine sleeps, which is an outage and no step. `time.monotonic` does not.
_STEADY = getattr(time, "CLOCK_BOOTTIME", time.CLOCK_MONOTONIC)

log = logging.getLogger(__name__)


def steady_ms() -> float:
    return time.clock_gettime(_STEADY) * 1000


class Clock:
    def __init__(self, redis: Redis) -> None:
        self.on_step_back: Callable[[], None] = lambda: None
        self.correction = 0
        """How far it is ahead of Redis's."""
        self._redis = redis
        self._least, self._most = -inf, inf
        """The bounds of how far Redis's is ahead of the steady clock."""
        self._offset = self._next_sync = self._first_read = self._last_read = self._doubted = 0.0

    def now(self) -> int:
        if steady_ms() >= self._next_sync:
            self._sync()
        return self.reckoned()

    def reckoned(self) -> int:
        """The time without asking Redis, for when it does not answer."""
        return int(steady_ms() + self._offset)

    def drop_correction(self) -> None:
        """The time jumps to Redis's, in every process."""
        self._redis.delete(keys.CLOCK)
        self._sync()

    def _sync(self) -> None:
        asked = steady_ms()
        if self._first_read:
            self._next_sync = asked + SYNC_MS  # Others go on with the old offset, rather than all asking.
        with noticing_silence(self._redis.connection_pool), self._redis.pipeline(transaction=False) as both:
            both.time()
            both.get(keys.CLOCK)
            (seconds, microseconds), stored = both.execute()
        answered, theirs = steady_ms(), seconds * 1000 + microseconds / 1000
        least, most, drift = theirs - answered, theirs - asked, (answered - self._last_read) * DRIFT

        if max(least - self._most, self._least - most) <= STEP_MS + drift:
            # As little as fits this reading, so that a slow answer does not move the clock.
            self._least = min(max(self._least, least), most)
            self._most = max(min(self._most + drift, most), self._least)
            self._follow(stored, answered)
        elif answered - asked < SLOW_ANSWER_MS:  # A slow one does not say how large the step was.
            with suppress(ResponseError):  # Until it takes writes again, each keeps its own reckoning.
                self.correction = self._corrected(int(stored or 0), round(self._offset - least), most - least)
                self._least, self._most, self._doubted = least, most, 0.0
        self._offset = self._least + self.correction
        self._first_read, self._last_read = self._first_read or answered, answered
        self._next_sync = answered + SYNC_MS

    def _follow(self, stored: bytes | None, now: float) -> None:
        """Takes up the stored correction. One for a step that this process never saw has to last a while."""
        correction, is_new_here = int(stored or 0), now - (self._first_read or now) < DOUBT_MS
        is_in_doubt = stored is not None and not is_new_here and abs(correction - self.correction) > STEP_MS
        self._doubted = (self._doubted or now) if is_in_doubt else 0.0
        if not is_in_doubt or now - self._doubted >= DOUBT_MS:
            self.correction = correction

    def _corrected(self, stored: int, needed: int, doubt_ms: float) -> int:
        if abs(needed - stored) <= STEP_MS + doubt_ms:
            return stored
        self._redis.set(keys.CLOCK, needed)
        log.warning("Redis's clock stepped by %+.1f s; games keep their time", (stored - needed) / 1000)
        if needed > stored:
            self.on_step_back()
        return needed
