"""Deletes a table with all that belongs to it. Its branches and its rematch are tables of their own."""

from contextlib import suppress

from msgspec.structs import replace

from events.refusal import N_
from service.caller import new_id
from service.problems import Damaged, NotFound
from service.sitting import Sitting
from service.store import keys
from service.store.tables import Change
from service.timeglas import Timeglas
from service.upkeep.inventory import batches, index_removals, matching, table_ids, write_all


def delete_table(timeglas: Timeglas, table_id: str) -> None:
    """A damaged one too. Its words stay in the append-only file until that is rewritten."""
    if not _sweep(timeglas, table_id):
        raise NotFound(N_("There is no such table. Check the link."))
    # Nothing can be committed to it any more, but something may have been while its keys were being found.
    _sweep(timeglas, table_id)
    _forget_as_rematch(timeglas, table_id)


def _sweep(timeglas: Timeglas, table_id: str) -> bool:
    redis = timeglas.redis
    removals = index_removals(redis, table_id)[table_id]
    own = matching(redis, keys.table(table_id, "*"))
    if own or removals:
        # No table has the pulse 0, so every socket looks again, and finds it gone.
        farewell = ("PUBLISH", keys.CHANGES, f"deleted {table_id} 0")
        write_all(
            redis, [*(("DEL", key) for key in own), *removals, ("SET", keys.ERASED, new_id(8)), farewell]
        )
    return bool(own or removals)


def _forget_as_rematch(timeglas: Timeglas, table_id: str) -> None:
    """Or asking for the rematch again would give the id, and its receipts, to another game."""

    def decide(sitting: Sitting) -> Change | None:
        return (
            Change(roster=replace(sitting.roster, rematch=None))
            if sitting.roster.rematch == table_id
            else None
        )

    for batch in batches(table_ids(timeglas.redis)):
        with timeglas.redis.pipeline(transaction=False) as pipeline:
            for other in batch:
                pipeline.hget(keys.table(other, "about"), "roster")
            rosters = pipeline.execute(raise_on_error=False)
        for other, roster in zip(batch, rosters, strict=True):
            if isinstance(roster, bytes) and table_id.encode() in roster:
                with suppress(Damaged, NotFound):
                    timeglas.store.change(other, decide)
