"""Who has a table open, across all web processes. An entry expires unless its process renews it."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from events.people.draft import SHORT_WAIT_MS
from events.people.roster import Roster
from service.store import keys
from service.store.clock import Clock
from service.store.errors import StoreError
from service.store.kinds import Ranked
from service.store.tables import TableStore
from service.store.writes import Write

RENEW_MS = 12_000
EXPIRY_MS = 30_000
REMEMBERED_MS = EXPIRY_MS + SHORT_WAIT_MS
"""The rules ask whether someone has been away for the short wait."""
CLOCKS_DIFFER_MS = 1000


class Presence:
    def __init__(self, store: TableStore, clock: Clock) -> None:
        self._side_store, self._origin = store.side_store, store.origin
        self._clock = clock
        self._sockets: Counter[tuple[str, str]] = Counter()
        self._renewed = 0

    def connected(self, table_id: str, roster: Roster) -> set[int]:
        here = {entry.split()[0] for entry in self._present(table_id).since(self._clock.now())}
        return {seat for seat, player in enumerate(roster.players) if player.id in here}

    def last_seen(self, table_id: str) -> dict[str, int]:
        """By player. For one who is connected it is in the future. One who is away may have none."""
        return {entry.split()[0]: at for entry, at in self._present(table_id).scores().items()}

    def arrive(self, table_id: str, players: Sequence[str]) -> None:
        self._sockets.update((table_id, player) for player in players)
        first = [player for player in players if self._sockets[table_id, player] == 1]
        if first:
            self._side_store.write(table_id, [w for player in first for w in self._entry(table_id, player)])

    def note_poll(self, table_id: str, players: Sequence[str]) -> bool:
        """Marks the players of a tab with no socket as present. Returns whether any of them was absent."""
        if not players:
            return False
        present, now = self._present(table_id), self._clock.now()
        entries = {f"{player} polling" for player in players}
        if entries <= set(present.since(now + EXPIRY_MS - RENEW_MS)):
            return False
        is_news = not {entry.split()[0] for entry in present.since(now)}.issuperset(players)
        writes = [present.add(entry, now + EXPIRY_MS) for entry in entries]
        writes.append(present.expire(REMEMBERED_MS))
        with suppress(StoreError):
            self._side_store.write(table_id, writes, announce=is_news)
        return is_news

    def leave(self, table_id: str, players: Sequence[str]) -> None:
        gone: list[Write] = []
        for player in players:
            self._sockets[table_id, player] -= 1
            if not self._sockets[table_id, player]:
                del self._sockets[table_id, player]
                gone += self._entry(table_id, player, lasting_ms=-CLOCKS_DIFFER_MS)
        if gone:
            self._side_store.write(table_id, gone)

    def renew(self) -> None:
        if not self._sockets or 0 <= self._clock.now() - self._renewed < RENEW_MS:
            return
        self._side_store.write_for_server([w for entry in list(self._sockets) for w in self._entry(*entry)])
        self._renewed = self._clock.now()

    def _entry(self, table_id: str, player: str, lasting_ms: int = EXPIRY_MS) -> list[Write]:
        present, expires = self._present(table_id), self._clock.now() + lasting_ms
        return [present.add(f"{player} {self._origin}", expires), present.expire(REMEMBERED_MS)]

    def _present(self, table_id: str) -> Ranked:
        return self._side_store.ranked(keys.present(table_id))
