"""The first release kept no list of the games that can be watched, so a server that starts completes it."""

from contextlib import suppress

import msgspec

from service.model.errors import Damaged, NotFound
from service.model.roster import Roster
from service.store import keys
from service.store.indexes import list_writes
from service.store.kinds import text
from service.store.retry import retry
from service.store.tables import TableStore


def list_watchable(store: TableStore) -> None:
    """Every table that has not ended is due for one of two queues. Only listed ones are folded."""
    redis = store.redis
    unended = {*redis.zunion([keys.due("idle"), keys.due("timers")])}
    unknown = [*map(text, unended.difference(redis.zunion([keys.OPEN_TABLES, keys.WATCHABLE_TABLES])))]
    with redis.pipeline(transaction=False) as pipeline:
        for table_id in unknown:
            pipeline.hget(keys.about(table_id), "roster")
        rosters = pipeline.execute()
    for table_id, roster in zip(unknown, rosters, strict=True):
        with suppress(NotFound, Damaged, msgspec.DecodeError):
            if roster and msgspec.json.decode(roster, type=Roster).listed:
                _list(store, table_id)


def _list(store: TableStore, table_id: str) -> None:
    retry(lambda: store.write_if_unchanged(stored := store.load(table_id), list_writes(None, stored)))
