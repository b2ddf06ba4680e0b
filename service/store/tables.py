"""Reads and writes tables. Folds are cached; a write checks that what it was decided on still stands."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import msgspec
from redis import Redis

from events.canonical import canonical
from events.chain import Event
from events.refusal import N_, WordedError
from events.table.history import History
from events.table.state import Table
from service.caller import new_id
from service.problems import Damaged, NotFound, Unavailable
from service.roster import Roster
from service.sitting import Sitting
from service.store import keys
from service.store.cache import TableCache
from service.store.commits import Commits
from service.store.entries import as_json, event_in, has_hash
from service.store.indexes import index_writes
from service.store.writes import Write, lua

ATTEMPTS = 100


class Change(msgspec.Struct, frozen=True):
    """What to store: the events of one step, a new roster, other writes, or several of those at once."""

    events: Sequence[Event] = ()
    roster: Roster | None = None
    writes: Sequence[Write] = ()
    key: str = ""
    """An idempotency key that must be unused, and is kept with the last event's `seq`."""


@dataclass(frozen=True)
class Unfolded:
    """A table straight from Redis, with nothing cached and nothing assumed about its events."""

    chain_id: str
    seed: str
    roster: Roster
    events: list[bytes]
    """In JSON, but for those that cannot be read."""


class TableStore:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.origin = new_id(8)
        """Tells this process's announcements from those of others."""
        self.on_change: Callable[[str, int], None] = lambda table_id, pulse: None
        self.on_step: Callable[[Table, Table, Sequence[Event]], None] = lambda before, after, events: None
        self._read = redis.register_script(lua("read"))
        self._commits = Commits(redis, self.origin)
        self._cache = TableCache()

    def cached(self, table_id: str) -> Sitting | None:
        """The table as this process last saw it, which may be behind."""
        return self._cache.get(table_id)

    def load(self, table_id: str) -> Sitting:
        known = self.cached(table_id)
        try:
            sitting = (known and self._caught_up(known)) or self._folded(table_id)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Damaged(
                N_("This table's stored events cannot be read. Its audit page says where.")
            ) from error
        return self._cache.keep(sitting)

    def unfolded(self, table_id: str) -> Unfolded:
        _, _, seed, chain_id, roster, *entries = self._reading(table_id)
        return Unfolded(chain_id.decode(), seed.decode(), _decode_roster(roster), [*map(as_json, entries)])

    def create(self, sitting: Sitting, writes: Iterable[Write] = ()) -> Sitting | None:
        """Stores a new table whole. None if its id is taken: nothing is ever overwritten."""
        history = sitting.history
        about = ("HSET", keys.table(sitting.id, "about"), "seed", history.seed, "chain_id", history.id)
        return self._store(None, sitting, Change(history.events, sitting.roster, [about, *writes]))

    def commit(self, before: Sitting, change: Change) -> Sitting | None:
        """The table after the change, or None if it is no longer as `before`."""
        history = before.history.extended(change.events) if change.events else before.history
        after = msgspec.structs.replace(before, history=history, roster=change.roster or before.roster)
        return self._store(before, after, change)

    def change(self, table_id: str, decide: Callable[[Sitting], Change | None]) -> Sitting:
        """Stores what `decide` makes of the table, if anything, and asks again whenever a race is lost."""
        for _ in range(ATTEMPTS):
            sitting = self.load(table_id)
            change = decide(sitting)
            if after := self.commit(sitting, change) if change else sitting:
                return after
        raise too_busy()

    def write_beside(self, table_id: str, writes: Iterable[Write]) -> None:
        """Stores what depends on no position, such as a chat line, and tells the table's pages."""
        pulse = self._commits.run(table_id, writes)
        if pulse is None:
            raise _no_such_table()
        self.on_change(table_id, pulse)

    def write_quietly(self, sitting: Sitting, writes: Iterable[Write]) -> bool:
        """Stores what no page shows, if the table is still as given."""
        last_hash = sitting.history.last.hash
        return self._commits.run(sitting.id, writes, last_hash, sitting.revision, announce=False) is not None

    def seq_of_key(self, table_id: str, key: str) -> int | None:
        seq = self.redis.hget(keys.table(table_id, "keys"), key)
        return None if seq is None else int(seq)

    def _store(self, before: Sitting | None, after: Sitting, change: Change) -> Sitting | None:
        writes: list[Write] = []
        revision = after.revision
        if change.roster:
            revision, roster = new_id(8), canonical(change.roster).decode()
            writes.append(("HSET", keys.table(after.id, "about"), "roster", roster, "revision", revision))
        if change.key:
            writes.append(("HSET", keys.table(after.id, "keys"), change.key, after.history.last.seq))
        writes += [*change.writes, *index_writes(before, after)]

        expected = (before.history.last.hash, before.revision) if before else ("", "")
        pulse = self._commits.run(after.id, writes, *expected, change.key, change.events)
        if pulse is None:
            return None
        stored = self._cache.keep(msgspec.structs.replace(after, revision=revision, pulse=pulse))
        self.on_change(stored.id, pulse)
        if before and change.events:
            self.on_step(before.table, stored.table, change.events)
        return stored

    def _reading(self, table_id: str, revision: str = "", first_seq: int = 1) -> list[bytes]:
        if not _is_id(table_id):
            raise _no_such_table()
        table_keys = [keys.table(table_id, "events"), keys.table(table_id, "about")]
        reading: list[bytes] | None = self._read(table_keys, [revision, first_seq])
        if reading is None:
            raise _no_such_table()
        return reading

    def _folded(self, table_id: str) -> Sitting:
        revision, pulse, seed, chain_id, roster, *entries = self._reading(table_id)
        history = History(chain_id.decode(), seed.decode()).extended(map(event_in, entries))
        if not history.events:
            raise LookupError("the stream is empty")
        return Sitting(table_id, history, _decode_roster(roster), revision.decode(), int(pulse))

    def _caught_up(self, known: Sitting) -> Sitting | None:
        """None if the stream no longer holds the last event that is known, as after a failover."""
        history = known.history
        revision, pulse, _, _, roster, *entries = self._reading(known.id, known.revision, history.last.seq)
        if not entries or not has_hash(entries[0], history.last.hash):
            return None
        if entries[1:]:
            history = history.extended(map(event_in, entries[1:]))
        seated = _decode_roster(roster) if roster else known.roster
        return Sitting(known.id, history, seated, revision.decode(), int(pulse))


_is_id = re.compile(keys.ID).fullmatch
_decode_roster = msgspec.json.Decoder(Roster).decode


def _no_such_table() -> WordedError:
    return NotFound(N_("There is no such table. Check the link."))


def too_busy() -> WordedError:
    return Unavailable(N_("The table is changing too fast to store that. Try again."))
