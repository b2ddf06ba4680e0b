"""Fills an empty store from a backup."""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass

from redis import Redis, RedisError

from events.table.commands import Restore
from service.problems import Damaged, NotFound
from service.sitting import Sitting
from service.store import keys
from service.store.tables import Change
from service.timeglas import Timeglas
from service.upkeep.backup_file import Entry
from service.upkeep.inventory import EVERYTHING, batches, matching, table_ids
from service.upkeep.rebuilding import Rebuilt, rebuild

COMMANDS_A_WRITE = 1000


class NotEmptyError(Exception):
    pass


@dataclass(frozen=True)
class Restored:
    rebuilt: Rebuilt
    unfinished: int


def restore(timeglas: Timeglas, entries: Iterable[Entry]) -> Restored:
    """A failure leaves nothing behind, or else a mark that keeps servers off until this is run again."""
    redis = timeglas.redis
    if redis.exists(keys.RESTORING):
        _clear(redis)
    elif matching(redis, EVERYTHING):
        raise NotEmptyError
    redis.set(keys.RESTORING, "")
    try:
        _write(redis, entries)
        unfinished = sum(_log_restore(timeglas, table_id) for table_id in table_ids(redis))
        restored = Restored(rebuild(timeglas), unfinished)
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


def _log_restore(timeglas: Timeglas, table_id: str) -> bool:
    # Not by way of `play`, which would first apply the deadlines that passed while the game was in a file.
    def decide(sitting: Sitting) -> Change | None:
        return (
            None if sitting.table.has_ended else Change(sitting.history.step(Restore(), timeglas.clock.now()))
        )

    try:
        return not timeglas.store.change(table_id, decide).table.has_ended
    except (Damaged, NotFound):
        return False


def _clear(redis: Redis) -> None:
    for batch in batches([key for key in matching(redis, EVERYTHING) if key != keys.RESTORING]):
        redis.delete(*batch)
