"""Deletes a table or a tournament. Branches, rematches and a tournament's games are tables of their own."""

from collections.abc import Callable
from contextlib import suppress

from msgspec.structs import replace

from service.context import Context
from service.model.caller import new_id
from service.model.errors import Damaged, NotFound, no_such_table
from service.model.stored_table import StoredTable
from service.ops.upkeep.inventory import batches, index_removals, matching, table_ids, write_all
from service.store import keys
from service.store.tables import Change


def delete_table(ctx: Context, table_id: str) -> None:
    """A damaged one too. Its words stay in the append-only file until that is rewritten."""
    if not _sweep(ctx, table_id):
        raise no_such_table()
    # Nothing can be committed to it any more, but something may have been while its keys were being found.
    _sweep(ctx, table_id)
    _forget_as_rematch(ctx, table_id)


def is_tournament(ctx: Context, named: str) -> bool:
    return bool(ctx.redis.exists(keys.tournament_about(named), keys.table_summaries(named)))


def delete_tournament(ctx: Context, tournament_id: str, with_tables: bool) -> int:
    """Says how many tables it had. Those that stay lose its name. If it is cut short, it can be run again."""

    def decide(stored: StoredTable) -> Change:
        return Change(roster=replace(stored.roster, name="", placement=None))

    # First, so that no more rounds are seated.
    _sweep(ctx, tournament_id, keys.tournament)
    summaries = ctx.beside.named(keys.table_summaries(tournament_id), str)
    tables = summaries.names()
    for table_id in tables:
        with suppress(Damaged, NotFound):
            if with_tables:
                delete_table(ctx, table_id)
            else:
                ctx.store.change(table_id, decide)
    write_all(ctx.redis, [summaries.delete()])
    return len(tables)


def _sweep(ctx: Context, table_id: str, key_of: Callable[[str, str], str] = keys.table) -> bool:
    redis = ctx.redis
    removals = index_removals(redis, table_id)[table_id]
    own = matching(redis, key_of(table_id, "*"))
    if own or removals:
        # No table has the version 0, so every socket looks again, and finds it gone.
        farewell = ("PUBLISH", keys.CHANGES, f"deleted {table_id} 0")
        write_all(
            redis, [*(("DEL", key) for key in own), *removals, ("SET", keys.ERASED, new_id(8)), farewell]
        )
    return bool(own or removals)


def _forget_as_rematch(ctx: Context, table_id: str) -> None:
    """Or asking for the rematch again would give the id, and its receipts, to another game."""

    def decide(stored: StoredTable) -> Change | None:
        return (
            Change(roster=replace(stored.roster, rematch=None)) if stored.roster.rematch == table_id else None
        )

    for batch in batches(table_ids(ctx.redis)):
        with ctx.redis.pipeline(transaction=False) as pipeline:
            for other in batch:
                pipeline.hget(keys.about(other), "roster")
            rosters = pipeline.execute(raise_on_error=False)
        for other, roster in zip(batch, rosters, strict=True):
            if isinstance(roster, bytes) and table_id.encode() in roster:
                with suppress(Damaged, NotFound):
                    ctx.store.change(other, decide)
