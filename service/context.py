"""What one process holds: its connection to the store, the clock, the signing key and its sockets."""

import secrets
from functools import cached_property, lru_cache

from events.signing import Signer
from service.live.arrivals import Arrivals
from service.live.hub import Hub
from service.monitoring.tally import Tally
from service.settings import Settings
from service.store import keys
from service.store.clock import Clock
from service.store.connection import connect
from service.store.counters import Counters
from service.store.outages import Outages
from service.store.roll_call import RollCall, listener_name
from service.store.search import LibraryIndex
from service.store.tables import TableStore
from service.store.tournaments import TournamentStore


class Context:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.redis = connect(settings.redis_url)
        """Only for the jobs and operations. Everything else goes through what follows."""
        self.clock = Clock(self.redis)
        self.store = TableStore(self.redis)
        self.side_store = self.store.side_store
        self.tournaments = TournamentStore(self.store)
        self.library = LibraryIndex(self.redis)
        self.counters = Counters(self.redis, self.clock)
        self.roll_call = RollCall(self.redis)
        self.outages = Outages(self.redis)
        self.arrivals = Arrivals(self.clock, self.roll_call, self.outages, listener_name(settings))
        self.hub = Hub(self.store, self.clock)
        self.tally = Tally(self.counters, lambda: self.hub.sockets)
        self.store.on_step = self.tally.stepped
        # Everyone at a table is sent the same receipt for a step.
        self.receipt = lru_cache(1024)(lambda table, seq, hash: self.signer.receipt(table, seq, hash))
        self.people_head = lru_cache(4096)(lambda *head: self.signer.people_head(*head))

    @cached_property
    def secret(self) -> str:
        """The signing key, in hex. The first process to need it makes it, for all of them and for good."""
        key = self.side_store.value(keys.SIGNING_KEY, str)
        if not key.exists():
            self.side_store.write_for_server([key.put_if_new(secrets.token_hex(32))])
        secret = key.get()
        assert secret
        return secret

    @cached_property
    def signer(self) -> Signer:
        return Signer(bytes.fromhex(self.secret))
