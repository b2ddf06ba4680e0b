"""Who has a table open, across all web processes. An entry lapses unless its process renews it."""

from collections import Counter
from collections.abc import Sequence

from service.clock import Clock
from service.roster import Roster
from service.store import keys
from service.store.tables import TableStore
from service.store.writes import Write

RENEW_MS = 12_000
LAPSE_MS = 30_000


class Presence:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self._store = store
        self._clock = clock
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._renewed = 0

    def connected(self, table_id: str, roster: Roster) -> set[int]:
        entries = self._store.redis.zrangebyscore(keys.table(table_id, "present"), self._clock.now(), "+inf")
        here = {entry.split()[0] for entry in entries if isinstance(entry, bytes)}
        return {seat for seat, player in enumerate(roster.players) if player.id.encode() in here}

    def arrive(self, table_id: str, players: Sequence[str]) -> None:
        self._sockets.update((table_id, player) for player in players)
        first = [player for player in players if self._sockets[table_id, player] == 1]
        if first:
            self._store.write_beside(table_id, [w for player in first for w in self._entry(table_id, player)])

    def leave(self, table_id: str, players: Sequence[str]) -> None:
        gone: list[Write] = []
        for player in players:
            self._sockets[table_id, player] -= 1
            if not self._sockets[table_id, player]:
                del self._sockets[table_id, player]
                gone.append(("ZREM", keys.table(table_id, "present"), f"{player} {self._store.origin}"))
        if gone:
            self._store.write_beside(table_id, gone)

    def renew(self) -> None:
        if not self._sockets or 0 <= self._clock.now() - self._renewed < RENEW_MS:
            return
        with self._store.redis.pipeline(transaction=False) as pipeline:
            for table_id, player in list(self._sockets):
                for write in self._entry(table_id, player):
                    pipeline.execute_command(*write)  # type: ignore[no-untyped-call]
            pipeline.execute()
        self._renewed = self._clock.now()

    def _entry(self, table_id: str, player: str) -> list[Write]:
        key, lapses = keys.table(table_id, "present"), self._clock.now() + LAPSE_MS
        return [("ZADD", key, lapses, f"{player} {self._store.origin}"), ("PEXPIRE", key, LAPSE_MS)]
