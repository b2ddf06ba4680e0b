"""Fills an empty store from a backup."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from redis import Redis, RedisError

from events.table.commands import Restore
from service.context import Context
from service.model.errors import Damaged, NotFound
from service.model.stored_table import StoredTable
from service.ops.upkeep.backup_file import Entry
from service.ops.upkeep.inventory import batches, matching, table_ids
from service.ops.upkeep.rebuilding import Rebuilt, rebuild
from service.store import keys
from service.store.tables import Change

COMMANDS_A_WRITE = 1000


class NotEmptyError(Exception):
    pass


@dataclass(frozen=True)
class Restored:
    rebuilt: Rebuilt
    unfinished: int


def restore(ctx: Context, entries: Iterable[Entry]) -> Restored:
    """A failure leaves nothing behind, or else a mark that keeps servers off until this is run again."""
    redis = ctx.redis
    if redis.exists(keys.RESTORING):
        _clear(redis)
    elif matching(redis, keys.EVERYTHING):
        raise NotEmptyError
    redis.set(keys.RESTORING, "")
    try:
        _write(redis, entries)
        unfinished = sum(_log_restore(ctx, table_id) for table_id in table_ids(redis))
        restored = Restored(rebuild(ctx), unfinished)
    except BaseException:
        with suppress(RedisError):
            _clear(redis)
            redis.delete(keys.RESTORING)
        raise
    redis.delete(keys.RESTORING)
    return restored


def _write(redis: Redis, entries: Iterable[Entry]) -> None:
    with redis.pipeline() as pipeline:
        for entry in entries:
            for name, *words in entry.commands():
                pipeline.execute_command(name.decode(), *words)  # type: ignore[no-untyped-call]
            if len(pipeline) >= COMMANDS_A_WRITE:
                pipeline.execute()
        pipeline.execute()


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
