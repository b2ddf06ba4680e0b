"""Reads and writes tables. Folds are cached; a write checks that what it was decided on still stands."""

import re
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from redis import Redis, ResponseError

from events.chain import Event
from events.errors import Damaged, no_such_table
from events.people.roster import Roster
from events.refusal import N_
from events.table.history import History
from events.table.state import Table
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.store.cache import TableCache
from service.store.commits import GUARD_FAILED, Commits, Prepared, prepared
from service.store.entries import as_json, event_in, has_hash
from service.store.indexes import index_writes
from service.store.retry import retry
from service.store.rosters import roster_in, roster_writes
from service.store.side_store import SideStore
from service.store.staging import staged
from service.store.writes import Guard, Write, lua

EVENTS_A_READ = 1000


class Change(msgspec.Struct, frozen=True):
    """What to store: the events of one step, a new roster, other writes, or several of those at once."""

    events: Sequence[Event] = ()
    roster: Roster | None = None
    writes: Sequence[Write] = ()
    key: str = ""
    """An idempotency key that must be unused, and is kept with the last event's `seq`."""
    guards: Sequence[Guard] = ()


@dataclass(frozen=True)
class Unfolded:
    """A table straight from Redis, with nothing cached and nothing assumed about its events."""

    chain_id: str
    seed: str
    roster: Roster
    events: list[bytes]
    """In JSON, but for those that cannot be read."""


def commit_of(before: StoredTable | None, after: StoredTable, change: Change) -> tuple[Prepared, str]:
    """What stores the change, and the roster's revision after it."""
    about, revision, people = keys.about(after.id), after.roster_revision, keys.people(after.id)
    writes: list[Write] = []
    if not before:
        writes.append(("HSET", about, "seed", after.history.seed, "chain_id", after.history.id))
    if change.roster:
        revision = new_id(8)
        writes.append(("HSET", about, "revision", revision))
        writes += roster_writes(about, people, before.roster if before else Roster(), change.roster)
    if change.key:
        writes.append(("HSET", keys.idempotency(after.id), change.key, after.history.last.seq))
    writes += [*change.writes, *index_writes(before, after)]
    expected = (before.history.last.hash, before.roster_revision) if before else ("", "")
    return prepared(after.id, writes, *expected, change.key, change.events, change.guards), revision


class TableStore:
    def __init__(self, redis: Redis) -> None:
        self.redis = redis
        self.on_change: Callable[[str, int], None] = lambda table_id, version: None
        self.on_step: Callable[[Table, Table, Sequence[Event]], None] = lambda before, after, events: None
        self._read = redis.register_script(lua("read"))
        self.commits = Commits(redis)
        self.origin = self.commits.origin
        self.side_store = SideStore(
            redis, self.commits, lambda table_id, version: self.on_change(table_id, version)
        )
        self._cache = TableCache()

    def cached(self, table_id: str) -> StoredTable | None:
        """The table as this process last saw it, which may be behind."""
        return self._cache.get(table_id)

    def load(self, table_id: str) -> StoredTable:
        known = self.cached(table_id)
        try:
            stored = (known and self._caught_up(known)) or self._folded(table_id)
        except (ValueError, LookupError, TypeError, AttributeError) as error:
            raise Damaged(
                N_("This table's stored events cannot be read. Its audit page says where.")
            ) from error
        return self._cache.keep(stored)

    def unfolded(self, table_id: str) -> Unfolded:
        _, _, seed, chain_id, private, people, *entries = self._reading(table_id)
        events = [*map(as_json, in_slices(entries))]
        return Unfolded(chain_id.decode(), seed.decode(), roster_in(private, people), events)

    def create(self, stored: StoredTable, writes: Iterable[Write] = ()) -> StoredTable | None:
        """Stores a new table whole. None if its id is taken: nothing is ever overwritten."""
        return self._store(None, stored, Change(stored.history.events, stored.roster, [*writes]))

    def create_in_parts(self, stored: StoredTable, writes: Iterable[Write]) -> StoredTable | None:
        """The same for a table of any length. It still appears all at once."""
        with staged(self.redis, stored, writes) as (rest, guards):
            return self._store(None, stored, Change((), stored.roster, rest, guards=guards))

    def commit(self, before: StoredTable, change: Change) -> StoredTable | None:
        """The table after the change, or None if it is no longer as `before`."""
        history = before.history.extended(change.events) if change.events else before.history
        after = msgspec.structs.replace(before, history=history, roster=change.roster or before.roster)
        return self._store(before, after, change)

    def change(self, table_id: str, decide: Callable[[StoredTable], Change | None]) -> StoredTable:
        """Stores what `decide` makes of the table, if anything, and asks again whenever a race is lost."""

        def attempt() -> StoredTable | None:
            stored = self.load(table_id)
            change = decide(stored)
            return self.commit(stored, change) if change else stored

        return retry(attempt)

    def write_if_unchanged(self, stored: StoredTable, writes: Iterable[Write]) -> bool:
        """Stores what no page shows, if the table is still as given."""
        commit = prepared(stored.id, writes, stored.history.last.hash, stored.roster_revision, announce=False)
        return self.commits.run(commit) is not None

    def must_answer(self) -> None:
        self.redis.ping()

    def seq_of_key(self, table_id: str, key: str) -> int | None:
        seq = self.redis.hget(keys.idempotency(table_id), key)
        return None if seq is None else int(seq)

    def highest_seq(self, table_id: str) -> int:
        """How far the log once reached, by what is remembered outside it."""
        seqs = [int(seq) for seq in self.redis.hvals(keys.idempotency(table_id)) if seq.isdigit()]
        with suppress(ResponseError):  # There is no stream.
            newest = self.redis.xinfo_stream(keys.events(table_id))["last-generated-id"]
            seqs.append(int(newest.partition(b"-")[0]))
        return max(seqs, default=0)

    def _store(self, before: StoredTable | None, after: StoredTable, change: Change) -> StoredTable | None:
        commit, revision = commit_of(before, after, change)
        version = self.commits.run(commit)
        if version is None or version == GUARD_FAILED:
            return None
        stored = self._cache.keep(msgspec.structs.replace(after, roster_revision=revision, version=version))
        self.on_change(stored.id, version)
        if before and change.events:
            self.on_step(before.table, stored.table, change.events)
        return stored

    def _reading(self, table_id: str, revision: str = "", first_seq: int = 1) -> list[Any]:
        if not _is_id(table_id):
            raise no_such_table()
        table_keys = [keys.events(table_id), keys.about(table_id), keys.people(table_id)]
        entries: list[bytes] = []
        start = first = f"{first_seq}-0".encode()
        while reading := self._read(table_keys, [revision, start, EVENTS_A_READ]):
            about, start, page = reading[:6], reading[6], reading[7:]
            # Pages overlap by one event, whose hash tells that no failover came between them.
            if entries and entries[-1:] != page[:1]:
                entries, start = [], first
                continue
            entries[-1:] = page
            if not start:
                return [*about, *entries]
        raise no_such_table()

    def _folded(self, table_id: str) -> StoredTable:
        revision, version, seed, chain_id, private, people, *entries = self._reading(table_id)
        history = History(chain_id.decode(), seed.decode()).extended(map(event_in, in_slices(entries)))
        if not history.events:
            raise LookupError("the stream is empty")
        return StoredTable(table_id, history, roster_in(private, people), revision.decode(), int(version))

    def _caught_up(self, known: StoredTable) -> StoredTable | None:
        """None if the stream no longer holds the last event that is known, as after a failover."""
        history = known.history
        revision, version, _, _, private, people, *entries = self._reading(
            known.id, known.roster_revision, history.last.seq
        )
        if not entries or not has_hash(entries[0], history.last.hash):
            return None
        if entries[1:]:
            history = history.extended(map(event_in, in_slices(entries[1:])))
        roster = roster_in(private, people) if private else known.roster
        return StoredTable(known.id, history, roster, revision.decode(), int(version))


_is_id = re.compile(keys.ID).fullmatch
