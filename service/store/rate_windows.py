"""How much each network has asked for lately, counted across all web processes."""

import time
from contextlib import suppress

from limits import RateLimitItemPerMinute
from limits.storage import RedisStorage
from limits.strategies import FixedWindowRateLimiter
from redis import ResponseError

from service.store import keys
from service.store.connection import noticing_silence
from service.store.tables import TableStore


class RateWindows:
    def __init__(self, store: TableStore) -> None:
        self._pool = store.redis.connection_pool
        self._windows = FixedWindowRateLimiter(RedisStorage("redis://", self._pool, keys.RATES))

    def spend(self, name: str, most: int, minutes: int, network: str, cost: int) -> float | None:
        """Counts towards a rate. If that goes past it, the seconds until its window ends."""
        window = RateLimitItemPerMinute(most, minutes, namespace=name)
        # A store that refuses writes can still give out its records.
        with suppress(ResponseError), noticing_silence(self._pool):
            if not self._windows.hit(window, network, cost=cost):
                return self._windows.get_window_stats(window, network).reset_time - time.time()
        return None
