"""Remakes every index from the tables. Each table's entries change at one instant, so play can go on."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from service.annotations.shelf import reindex_writes
from service.problems import Damaged, NotFound
from service.store import keys
from service.store.indexes import ALL_TABLES, index_writes, wake_writes
from service.store.tables import ATTEMPTS, too_busy
from service.store.writes import Write
from service.timeglas import Timeglas
from service.upkeep.inventory import index_removals, table_ids, write_all


@dataclass
class Rebuilt:
    tables: int = 0
    damaged: list[str] = field(default_factory=list)


def rebuild(timeglas: Timeglas) -> Rebuilt:
    redis, rebuilt = timeglas.redis, Rebuilt()
    # In this order, a table that is made meanwhile cannot be taken for one that is gone.
    removals = index_removals(redis)
    for table_id in sorted({*removals, *table_ids(redis)}):
        try:
            _reindex(timeglas, table_id, removals[table_id])
        except NotFound:
            write_all(redis, removals[table_id])
            continue
        except Damaged:
            # Its entries are all that is known of it, and the operator must be able to find it.
            redis.zadd(ALL_TABLES, {table_id: 0}, nx=True)
            rebuilt.damaged.append(table_id)
        rebuilt.tables += 1
    return rebuilt


def _reindex(timeglas: Timeglas, table_id: str, removals: Sequence[Write]) -> None:
    for _ in range(ATTEMPTS):
        sitting, beside = timeglas.store.load(table_id), _from_beside(timeglas, table_id)
        stored = timeglas.store.write_quietly(sitting, [*removals, *index_writes(None, sitting), *beside])
        if stored and beside == _from_beside(timeglas, table_id):
            return
    raise too_busy()


def _from_beside(timeglas: Timeglas, table_id: str) -> list[Write]:
    """The entries that follow from what is kept beside a table, which can change while the table does not."""
    is_asked = timeglas.redis.exists(keys.table(table_id, "advice-asked"))
    return [*reindex_writes(timeglas, table_id), *(wake_writes("advice", table_id, 0) if is_asked else [])]
