"""What one process holds: its connection to the store, the clock, the signing key and its sockets."""

import secrets
from functools import cached_property, lru_cache

from flask import current_app

from events.signing import Signer
from service.clock import Clock
from service.connection import connect
from service.hub import Hub
from service.monitoring.tally import Tally
from service.settings import Settings
from service.store import keys
from service.store.tables import TableStore


class Timeglas:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = connect(settings.redis_url)
        self.clock = Clock(self.redis)
        self.store = TableStore(self.redis)
        self.hub = Hub(self.store, self.clock)
        self.tally = Tally(self.redis, lambda: self.hub.sockets)
        self.store.on_step = self.tally.stepped
        # Everyone at a table is sent the same receipt for a step.
        self.receipt = lru_cache(1024)(lambda table, seq, hash: self.signer.receipt(table, seq, hash))

    @cached_property
    def signer(self) -> Signer:
        """The first process to need a key makes it, for all of them and for good."""
        if not self.redis.exists(keys.SIGNING_KEY):
            self.redis.set(keys.SIGNING_KEY, secrets.token_hex(32), nx=True)
        key = self.redis.get(keys.SIGNING_KEY)
        assert isinstance(key, bytes)
        return Signer(bytes.fromhex(key.decode()))


def current() -> Timeglas:
    """The one that serves this request."""
    timeglas: Timeglas = current_app.extensions["timeglas"]
    return timeglas
