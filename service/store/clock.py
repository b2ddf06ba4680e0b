"""The one clock: Redis's, in Unix milliseconds. A process keeps its offset from it."""

import time

from redis import Redis

SYNC_SECONDS = 1.0


class Clock:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._offset = 0.0
        self._synced = 0.0

    def now(self) -> int:
        if not 0 <= time.time() - self._synced < SYNC_SECONDS:
            self._sync()
        return int((time.time() + self._offset) * 1000)

    def _sync(self) -> None:
        asked = time.time()
        if self._synced:
            self._synced = asked  # Others go on with the old offset meanwhile, rather than all asking.
        seconds, microseconds = self._redis.time()
        answered, theirs = time.time(), seconds + microseconds / 1e6
        # Keep an offset that fits this reading, so that a slow answer does not move the clock.
        # Otherwise take the lowest that fits: a timer may be late, never early.
        if not theirs - answered <= self._offset <= theirs - asked:
            self._offset = theirs - answered
        self._synced = answered
