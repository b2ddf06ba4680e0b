"""The faults that can befall a server's processes, and a schedule of them that follows from a seed."""

import random
import time
from contextlib import suppress
from dataclasses import dataclass

import psutil
import redis

from service.store.connection import connect
from tests.faults.client import PATIENCE_SECONDS
from tests.support.processes import children_named, descendants, suspended
from tests.support.servers import wait_until

PARTS = ("web", "workers", "Redis", "everything")
FREEZE_SECONDS = (0.3, 1, 2, 4, 6, 11)
"""On both sides of each limit: 3 s for Redis's answer, 5 s for the roll call, 10 s for a silent socket."""


@dataclass(frozen=True)
class Fault:
    part: str
    frozen_seconds: float | None
    """None for a kill."""
    after_seconds: float
    harder: bool
    """All the web processes and their master, not just one; Redis as it begins to rewrite its file."""

    @property
    def kind(self):
        return f"{'freezes' if self.frozen_seconds else 'kills'} of {self.part}"

    def strike(self, server):
        time.sleep(self.after_seconds)
        if self.part == "Redis" and self.harder:
            with connect(server.redis_url) as client, suppress(redis.RedisError):
                client.bgrewriteaof()
        victims = self._victims(server)
        if self.frozen_seconds:
            with suspended(*victims):
                time.sleep(self.frozen_seconds)
            return
        for process in victims:
            with suppress(psutil.NoSuchProcess):
                process.kill()
        if self.part == "everything":
            server.kill()
            server.start()

    def _victims(self, server):
        if self.part == "everything":
            return [psutil.Process(server.process.pid), *descendants(server)]
        words = {"web": "web_process", "workers": "worker_processes", "Redis": "redis-server"}[self.part]
        children = wait_until(lambda: children_named(server, words), PATIENCE_SECONDS)
        if self.part != "web":
            return children
        serving = wait_until(children[0].children, PATIENCE_SECONDS)
        return [*serving, *children] if self.harder else serving[:1]


def schedule(count, seed, freeze_seconds=FREEZE_SECONDS):
    """Every eight have a kill and a freeze of each part. A longer schedule begins with the shorter one."""
    dice, faults = random.Random(seed), []
    while len(faults) < count:
        kinds = [(part, seconds) for part in PARTS for seconds in (None, dice.choice(freeze_seconds))]
        dice.shuffle(kinds)
        faults += [Fault(*kind, round(dice.uniform(0, 0.3), 3), dice.random() < 0.5) for kind in kinds]
    return faults[:count]
