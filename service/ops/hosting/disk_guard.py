"""Makes Redis refuse writes while the disk is full. Left alone it would exit, and take the reads with it."""

import shutil
from contextlib import suppress
from math import inf
from pathlib import Path

import redis

from service.ops.hosting.console import say, warn
from service.store.connection import connect

RESERVE_BYTES = 512 * 1024
FILLS_BYTES_A_SECOND = 2e9
SOONEST_SECONDS = 0.1
# This Redis has no replica, so asking for one refuses every write before any of it is done.
SWITCH = "min-replicas-to-write"


class DiskGuard:
    def __init__(self, folder: Path, url: str) -> None:
        self._folder = folder
        self._redis = connect(url)
        self._refusing = False

    def flags(self) -> list[str]:
        """For a Redis that is about to start."""
        self._become(self._is_full())
        return [f"--{SWITCH}", str(int(self._refusing))]

    def look(self) -> float:
        """Returns the seconds until it should look again: sooner, the less room there is."""
        if (full := self._is_full()) != self._refusing:
            with suppress(redis.RedisError):
                self._redis.config_set(SWITCH, int(full))
                self._become(full)
        return max(self._free_bytes() / FILLS_BYTES_A_SECOND, SOONEST_SECONDS)

    def _is_full(self) -> bool:
        return self._free_bytes() < RESERVE_BYTES * (2 if self._refusing else 1)

    def _free_bytes(self) -> float:
        try:
            disk = shutil.disk_usage(self._folder)
        except OSError:
            return inf
        # Some network file systems report no size at all.
        return disk.free if disk.total else inf

    def _become(self, refusing: bool) -> None:
        if refusing and not self._refusing:
            warn(
                f"The disk of {self._folder} is full. Games can be read, but not played, until there is room."
            )
        elif self._refusing and not refusing:
            say("There is room on the disk again, and play goes on.")
        self._refusing = refusing
