"""When the server could take no move. Timers are given that time back, and it does not count as idle."""

from typing import Any

from redis import Redis

from service.store import keys
from service.store.connection import noticing_silence

MOST_KEPT = 1000
MARK_MS = (1000, 600_000)
"""The least and the most time between two marks."""
MARKS_TO_A_DEADLINE = 100


class Outages:
    def __init__(self, redis: Redis) -> None:
        self._redis = redis
        self._marked = 0

    def between(self, first: int, last: int) -> list[tuple[int, int]]:
        """The parts of that time in which the server was down, in order and apart."""
        stored: Any = self._redis.zrangebyscore(keys.OUTAGES, f"({first}", "+inf", withscores=True)
        merged: list[tuple[int, int]] = []
        for since, until in sorted(
            (max(int(since), first), min(int(until), last)) for since, until in stored
        ):
            if merged and since <= merged[-1][1]:
                merged[-1] = merged[-1][0], max(merged[-1][1], until)
            elif since < until:
                merged.append((since, until))
        return merged

    def note_uptime(self, now: int) -> bool:
        """Fails unless Redis takes writes. Returns whether a timer runs at any table.

        Now and then it stores the time, from which a crash is dated. Each such mark costs an fsync, so they
        are as rare as the nearest deadline allows.
        """
        with noticing_silence(self._redis.connection_pool), self._redis.pipeline() as both:
            both.set(keys.PROBE, "", xx=True)
            both.zrange(keys.due("timers"), 0, 0, withscores=True)
            _, nearest = both.execute()
        wait_ms = (nearest[0][1] - now) / MARKS_TO_A_DEADLINE if nearest else MARK_MS[1]
        if now - self._marked >= min(max(wait_ms, MARK_MS[0]), MARK_MS[1]):
            self._redis.set(keys.UP_AT, now)
            self._marked = now
        return bool(nearest)

    def note_start(self, now: int) -> None:
        """After a restore, an upgrade or a start with a wrong clock, all time so far counts as down."""
        up_at = int(self._redis.get(keys.UP_AT) or 0)
        self._redis.zremrangebyscore(keys.OUTAGES, f"({now}", "+inf")
        self.note(up_at if up_at <= now else 0, now)

    def note(self, since: int, until: int) -> None:
        """Stores an outage, and has the timers' job look at every table that has a timer."""
        timers = keys.due("timers")
        oldest: Any = self._redis.zrange(keys.OUTAGES, 0, -MOST_KEPT, withscores=True)
        with self._redis.pipeline() as transaction:
            if oldest:  # What is forgotten counts as down, so that nobody pays for it.
                transaction.zremrangebyscore(keys.OUTAGES, 0, oldest[-1][1])
                transaction.zadd(keys.OUTAGES, {"0": oldest[-1][1]})
            transaction.zadd(keys.OUTAGES, {str(since): until}, gt=True)
            transaction.set(keys.UP_AT, until)
            transaction.zunionstore(timers, {timers: 0})
            transaction.publish(timers, "")
            transaction.execute()
        self._marked = until
