"""Remakes every index. A table's or tournament's entries change at one instant, so play can go on."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from events.errors import Damaged, NotFound
from service.context import Context
from service.ops.upkeep.inventory import index_removals, table_ids, tournament_ids, write_all
from service.ops.upkeep.progress import shown
from service.review.notes.note_store import reindex_writes
from service.store import keys
from service.store.analyses import is_owed
from service.store.indexes import index_writes, wake_writes
from service.store.retry import retry
from service.store.writes import Write


@dataclass
class Rebuilt:
    tables: int = 0
    damaged: list[str] = field(default_factory=list)


def rebuild(ctx: Context) -> Rebuilt:
    # In this order, a table that is made meanwhile cannot be taken for one that is gone.
    removals = index_removals(ctx.redis)
    return reindex(ctx, table_ids(ctx.redis), removals)


def reindex(ctx: Context, tables: Collection[str], removals: dict[str, list[Write]]) -> Rebuilt:
    """These tables, whatever else `removals` names, and every tournament."""
    redis, rebuilt = ctx.redis, Rebuilt()
    for tournament_id in tournament_ids(redis):
        # A damaged one keeps its entries, as a damaged table does.
        with suppress(Damaged, NotFound):
            ctx.tournaments.reindex(tournament_id, removals.pop(tournament_id, []))
    for table_id in shown("Indexing", sorted({*removals, *tables})):
        try:
            _reindex(ctx, table_id, removals.get(table_id, []))
        except NotFound:
            write_all(redis, removals.get(table_id, []))
            continue
        except Damaged:
            # Its entries are all that is known of it, and the operator must be able to find it.
            redis.zadd(keys.ALL_TABLES, {table_id: 0}, nx=True)
            rebuilt.damaged.append(table_id)
        rebuilt.tables += 1
    return rebuilt


def _reindex(ctx: Context, table_id: str, removals: Sequence[Write]) -> None:
    def attempt() -> bool:
        stored, side_store = ctx.store.load(table_id), _from_side_store(ctx, table_id)
        written = ctx.store.write_if_unchanged(stored, [*removals, *index_writes(None, stored), *side_store])
        return written and side_store == _from_side_store(ctx, table_id)

    retry(attempt)


def _from_side_store(ctx: Context, table_id: str) -> list[Write]:
    """The entries that follow from what is kept beside a table, which can change while the table does not."""
    writes = [*reindex_writes(ctx, table_id)]
    if ctx.redis.exists(keys.advice_asked(table_id)):
        writes += wake_writes("advice", table_id, 0)
    if is_owed(ctx.side_store.named(keys.analysis(table_id), object).names()):
        writes += wake_writes("analysis", table_id, 0)
    return writes
