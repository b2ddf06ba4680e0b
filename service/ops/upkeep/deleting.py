"""Deletes a table or a tournament. Branches, rematches and a tournament's games are tables of their own."""

from collections import defaultdict
from collections.abc import Callable, Collection
from contextlib import suppress

import msgspec
from msgspec.structs import replace

from events.errors import Damaged, NotFound, no_such_table
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.ops.upkeep.inventory import batches, id_in, index_removals, matching, table_ids, write_all
from service.ops.upkeep.progress import progress, shown
from service.store import keys
from service.store.rosters import PRIVATE, decode_private
from service.store.tables import Change
from service.store.writes import Write

TABLES_A_WRITE = 50


def delete_table(ctx: Context, table_id: str) -> None:
    """A damaged one too. Its words stay in the append-only file until that is rewritten."""
    if not delete_tables(ctx, [table_id]):
        raise no_such_table()


def delete_tables(ctx: Context, ids: Collection[str]) -> int:
    """Says how many of them there were. The store is searched as often for many as for one."""
    if deleted := _delete_keys(ctx, ids):
        # Nothing can be committed to them any more, but something may have been while their keys were found.
        _delete_keys(ctx, ids)
        _forget_as_rematches(ctx, set(ids))
    return deleted


def unjoined_tables(ctx: Context) -> list[str]:
    """Those that were abandoned before they began, with nobody seated but whoever sat down first.

    Not a tournament's, which its standings count, nor an imported one, nor one that has been disputed.
    """
    games = {table_id.decode() for table_id, _ in ctx.redis.zscan_iter(keys.LIBRARY, count=1000)}
    found = []
    for table_id in shown("Looking", [other for other in table_ids(ctx.redis) if other not in games]):
        with suppress(Damaged, NotFound):
            stored = ctx.store.load(table_id)
            table, roster = stored.table, stored.roster
            people = sum(player.nonce is not None and not player.bot for player in roster.players)
            is_wanted = table.nonces or people > 1 or roster.placement or roster.imported or roster.disputed
            if table.status == "abandoned" and not is_wanted:
                found.append(table_id)
    return found


def is_tournament(ctx: Context, named: str) -> bool:
    return bool(ctx.redis.exists(keys.tournament_about(named), keys.table_summaries(named)))


def delete_tournament(ctx: Context, tournament_id: str, with_tables: bool) -> int:
    """Says how many tables it had. Those that stay lose its name. If it is cut short, it can be run again."""

    def decide(stored: StoredTable) -> Change:
        return Change(roster=replace(stored.roster, name="", placement=None))

    # First, so that no more rounds are seated.
    _delete_keys(ctx, [tournament_id], keys.tournament)
    summaries = ctx.side_store.named(keys.table_summaries(tournament_id), str)
    tables = summaries.names()
    if with_tables:
        delete_tables(ctx, tables)
    else:
        for table_id in shown("Releasing", tables):
            with suppress(Damaged, NotFound):
                ctx.store.change(table_id, decide)
    write_all(ctx.redis, [summaries.delete()])
    return len(tables)


def _delete_keys(ctx: Context, ids: Collection[str], key_of: Callable[[str, str], str] = keys.table) -> int:
    redis, pattern = ctx.redis, next(iter(ids)) if len(ids) == 1 else "*"
    removals, own = index_removals(redis, pattern), defaultdict[str, list[Write]](list)
    for key in matching(redis, key_of(pattern, "*")):
        own[id_in(key)].append(("DEL", key))
    found = [table_id for table_id in ids if own[table_id] or removals[table_id]]
    with progress("Deleting", len(found)) as advance:
        for batch in batches(found, TABLES_A_WRITE):
            writes = [write for table_id in batch for write in (*own[table_id], *removals[table_id])]
            # No table has the version 0, so every socket looks again, and finds it gone.
            message = " ".join(["deleted", *(f"{table_id} 0" for table_id in batch)])
            write_all(redis, [*writes, ("SET", keys.ERASED, new_id(8)), ("PUBLISH", keys.CHANGES, message)])
            advance(len(batch))
    return len(found)


def _forget_as_rematches(ctx: Context, deleted: set[str]) -> None:
    """Otherwise, asking for the rematch again would give the id, and its receipts, to another game."""

    def decide(stored: StoredTable) -> Change | None:
        return (
            Change(roster=replace(stored.roster, rematch=None)) if stored.roster.rematch in deleted else None
        )

    for batch in batches(table_ids(ctx.redis)):
        with ctx.redis.pipeline(transaction=False) as pipeline:
            for other in batch:
                pipeline.hget(keys.about(other), PRIVATE)
            rosters = pipeline.execute(raise_on_error=False)
        for other, roster in zip(batch, rosters, strict=True):
            # A roster that cannot be read is a damaged table's.
            with suppress(Damaged, NotFound, msgspec.DecodeError, TypeError):
                if decode_private(roster).rematch in deleted:
                    ctx.store.change(other, decide)
