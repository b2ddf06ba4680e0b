"""Fills an empty store from a backup."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby

import msgspec
from isal import isal_zlib
from redis import Redis, RedisError
from redis.client import Pipeline

from events.table.commands import Restore
from events.table.history import History
from service.context import Context
from service.model.errors import Damaged, NotFound
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.ops.upkeep.backup_file import SoundEntry
from service.ops.upkeep.inventory import batches, id_in, matching, owner_of, table_ids, write_all
from service.ops.upkeep.progress import progress, shown
from service.ops.upkeep.rebuilding import Rebuilt, reindex
from service.ops.upkeep.spool import Spool
from service.review.notes.note_store import index_write
from service.store import keys
from service.store.entries import event_in
from service.store.indexes import index_writes
from service.store.tables import Change
from service.store.writes import Write

OWNERS_A_WRITE = 20
_ADD_ALL = """
local width = tonumber(ARGV[1])
for i = 2, #ARGV, width do redis.call('XADD', KEYS[1], unpack(ARGV, i, i + width - 1)) end
"""
"""A command for each event would cost the client several times as much."""


class NotEmptyError(Exception):
    pass


@dataclass(frozen=True)
class Restored:
    rebuilt: Rebuilt
    unfinished: int


class Checked:
    """A backup that has been read to its end, and so is sound. It is kept ready to write, by table."""

    def __init__(self, entries: Iterable[SoundEntry]) -> None:
        self._spool = Spool()
        self._places = [
            self._spool.add(isal_zlib.compress(msgspec.msgpack.encode([*owned]), 1))
            for _, owned in groupby(entries, key=lambda entry: owner_of(entry.key))
        ]

    def in_batches(self) -> Iterator[list[list[SoundEntry]]]:
        decode = msgspec.msgpack.Decoder(list[SoundEntry]).decode
        with progress("Restoring", len(self._places)) as advance:
            for places in batches(self._places, OWNERS_A_WRITE):
                yield [decode(isal_zlib.decompress(self._spool.read(place))) for place in places]
                advance(len(places))


def restore(ctx: Context, backup: Checked) -> Restored:
    """A failure leaves nothing behind, or else a mark that keeps servers off until this is run again."""
    redis = ctx.redis
    if redis.exists(keys.RESTORING):
        _clear(redis)
    elif matching(redis, keys.EVERYTHING):
        raise NotEmptyError
    redis.set(keys.RESTORING, "")
    try:
        ended = {table_id for batch in backup.in_batches() for table_id in _write(redis, batch)}
        rest = [table_id for table_id in table_ids(redis) if table_id not in ended]
        unfinished = sum(_log_restore(ctx, table_id) for table_id in shown("Resuming", rest))
        rebuilt = reindex(ctx, rest, removals={})
        rebuilt.tables += len(ended)
    except BaseException:
        with suppress(RedisError):
            _clear(redis)
            redis.delete(keys.RESTORING)
        raise
    redis.delete(keys.RESTORING)
    return Restored(rebuilt, unfinished)


def _write(redis: Redis, batch: Sequence[Sequence[SoundEntry]]) -> list[str]:
    """Gives the games that have ended. They are indexed from the file, which saves reading them back."""
    ended: list[str] = []
    indexing: list[Write] = []
    with redis.pipeline() as pipeline:
        for entries in batch:
            for entry in entries:
                _add(pipeline, entry)
            if (stored := _table_in(entries)) and stored.table.has_ended:
                ended.append(stored.id)
                indexing += index_writes(None, stored)
        for table_id in ended:
            pipeline.exists(keys.shared_notes(table_id))
        answers = pipeline.execute()
    write_all(redis, [*indexing, *map(index_write, ended, answers[len(answers) - len(ended) :])])
    return ended


def _add(pipeline: Pipeline, entry: SoundEntry) -> None:
    if entry.type != "stream":
        for name, *words in entry.commands:
            pipeline.execute_command(name.decode(), *words)  # type: ignore[no-untyped-call]
        return
    for length, alike in groupby(entry.commands, key=len):
        for commands in batches([*alike]):
            added = chain.from_iterable([command[2:] for command in commands])
            pipeline.execute_command("EVAL", _ADD_ALL, 1, commands[0][1], length - 2, *added)  # type: ignore[no-untyped-call]


def _table_in(entries: Sequence[SoundEntry]) -> StoredTable | None:
    """None unless they are a whole table that can be read. Whatever else is a table, the store judges."""
    table_id, commands = id_in(entries[0].key), {(entry.key, entry.type): entry.commands for entry in entries}
    with suppress(ValueError, LookupError, TypeError, AttributeError):
        words = [word for command in commands[keys.about(table_id), "hash"] for word in command[2:]]
        about = dict(zip(words[::2], words[1::2], strict=False))
        events = [event_in(command[4]) for command in commands[keys.events(table_id), "stream"]]
        history = History(about[b"chain_id"].decode(), about[b"seed"].decode()).extended(events)
        roster, revision = msgspec.json.decode(about[b"roster"], type=Roster), about[b"revision"].decode()
        return StoredTable(table_id, history, roster, revision, int(about[b"pulse"])) if events else None
    return None


def _log_restore(ctx: Context, table_id: str) -> bool:
    # Not by way of `play`, which would first apply the deadlines that passed while the game was in a file.
    def decide(stored: StoredTable) -> Change | None:
        return None if stored.table.has_ended else Change(stored.history.step(Restore(), ctx.clock.now()))

    try:
        return not ctx.store.change(table_id, decide).table.has_ended
    except (Damaged, NotFound):
        return False


def _clear(redis: Redis) -> None:
    for batch in batches([key for key in matching(redis, keys.EVERYTHING) if key != keys.RESTORING]):
        redis.delete(*batch)
