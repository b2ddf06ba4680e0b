"""The tables at which something can be asked of a browser, read cheaply enough to be asked for often."""

from collections.abc import Sequence
from contextlib import suppress

from service.model.errors import Damaged, NotFound
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import changes, keys
from service.store.kinds import text
from service.store.tables import TableStore

TABLES = 100
"""Of each kind: those that have not ended, and those with open disputes."""


def unsettled_tables(store: TableStore, token_hashes: Sequence[str]) -> list[StoredTable]:
    """Two round trips, and one more for each table that this process has not seen since it changed."""
    with store.redis.pipeline(transaction=False) as pipeline:
        for token_hash in token_hashes:
            pipeline.zrevrange(keys.tables_of(token_hash, ended=False), 0, TABLES - 1)
            for ended in (False, True):
                pipeline.zinter([keys.DISPUTED_TABLES, keys.tables_of(token_hash, ended)])
        answers = pipeline.execute()
    unended = [table_id for answer in answers[::3] for table_id in answer]
    disputed = [table_id for answer in answers[1::3] + answers[2::3] for table_id in answer]
    table_ids = [*map(text, dict.fromkeys(unended[:TABLES] + disputed[:TABLES]))]
    tables = []
    for table_id, version in in_slices(changes.versions(store, table_ids).items()):
        known = store.cached(table_id)
        with suppress(NotFound, Damaged):
            tables.append(known if known and known.version == version else store.load(table_id))
    return tables
