"""Counts that all processes share: the totals behind the metrics."""

from collections.abc import Mapping
from contextlib import suppress

from redis import Redis, RedisError

from service.store import keys
from service.store.clock import Clock
from service.store.kinds import Named

SOCKETS_LAPSE_SECONDS = 10
"""A process that has not reported its sockets for so long has died."""


class Counters:
    def __init__(self, redis: Redis, clock: Clock) -> None:
        self._redis, self._clock = redis, clock
        clock.on_step_back = self._end_windows

    def _end_windows(self) -> None:
        """The rates' windows lapse by Redis's own clock, so a step back would draw them out."""
        for window in self._redis.scan_iter(f"{keys.RATES}*", count=1000):
            self._redis.delete(window)

    def report(self, added: Mapping[str, float], process: str, sockets: int | None) -> None:
        """`sockets` is None if there is nothing new to say of them."""
        with self._redis.pipeline() as writes:
            for name, amount in added.items():
                writes.hincrbyfloat(keys.METRICS, name, amount)
            if sockets:
                writes.hset(keys.SOCKETS, process, f"{sockets} {self._clock.now() // 1000}")
            elif sockets is not None:
                writes.hdel(keys.SOCKETS, process)
            writes.execute()

    def totals(self) -> dict[str, float]:
        return Named(self._redis, keys.METRICS, float).all()

    def sockets(self, now: int) -> int:
        total = 0
        for process, report in Named(self._redis, keys.SOCKETS, str).all().items():
            sockets, at = map(int, report.split())
            if now / 1000 - at <= SOCKETS_LAPSE_SECONDS:
                total += sockets
            else:
                with suppress(RedisError):
                    self._redis.hdel(keys.SOCKETS, process)
        return total
