"""Fills an empty store from a backup."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby

import msgspec
from isal import isal_zlib
from redis import Redis, RedisError
from redis.client import Pipeline

from events.errors import Damaged, NotFound
from events.table.commands import Restore
from service.context import Context
from service.model.stored_table import StoredTable
from service.ops.upkeep import migrating
from service.ops.upkeep.backup_file import SoundEntry
from service.ops.upkeep.inventory import batches, is_empty, matching, owner_of, table_ids
from service.ops.upkeep.progress import progress, shown
from service.ops.upkeep.rebuilding import Rebuilt, rebuild
from service.ops.upkeep.spool import Spool
from service.store import formats, keys
from service.store.tables import Change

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

    def __init__(self, entries: Iterable[SoundEntry], format_version: int) -> None:
        self.format_version = format_version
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
    elif not is_empty(redis):
        raise NotEmptyError
    redis.set(keys.RESTORING, "")
    try:
        redis.delete(keys.FORMAT)
        for batch in backup.in_batches():
            _write(redis, batch)
        if formats.stored_format(redis, unmarked=backup.format_version) < formats.FORMAT_VERSION:
            migrating.migrate(ctx)
        formats.mark_current(redis)
        rebuilt = rebuild(ctx)
        unfinished = sum(_log_restore(ctx, table_id) for table_id in shown("Resuming", _unended(ctx)))
    except BaseException:
        with suppress(RedisError):
            _clear(redis)
            redis.delete(keys.RESTORING)
        raise
    redis.delete(keys.RESTORING)
    return Restored(rebuilt, unfinished)


def _write(redis: Redis, batch: Sequence[Sequence[SoundEntry]]) -> None:
    with redis.pipeline() as pipeline:
        for entry in chain.from_iterable(batch):
            _add(pipeline, entry)
        pipeline.execute()


def _add(pipeline: Pipeline, entry: SoundEntry) -> None:
    if entry.type != "stream":
        for name, *words in entry.commands:
            pipeline.execute_command(name.decode(), *words)  # type: ignore[no-untyped-call]
        return
    for length, alike in groupby(entry.commands, key=len):
        for commands in batches([*alike]):
            added = chain.from_iterable([command[2:] for command in commands])
            pipeline.execute_command("EVAL", _ADD_ALL, 1, commands[0][1], length - 2, *added)  # type: ignore[no-untyped-call]


def _unended(ctx: Context) -> list[str]:
    """Every table that may still be running. The library's games have ended, so they are skipped."""
    ended = ctx.side_store.ranked(keys.LIBRARY).scores()
    return [table_id for table_id in table_ids(ctx.redis) if table_id not in ended]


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
