"""The tables at which something can be asked of a browser, read cheaply enough to be asked for often."""

from collections.abc import Sequence
from contextlib import suppress

from events.errors import Damaged, NotFound
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.slices import in_slices
from service.store import changes, keys
from service.store.kinds import text
from service.store.tables import TableStore
from service.store.tournaments import TournamentStore

ASKED_PLACES = 100


def asked_places(tournaments: TournamentStore, token_hashes: Sequence[str]) -> list[Place]:
    """Those of the browser's tables and tournaments at which a device has asked to be let in."""
    with tournaments.redis.pipeline(transaction=False) as pipeline:
        for one in token_hashes:
            for held in (keys.tables_of(one, False), keys.tables_of(one, True), keys.tournaments_of(one)):
                pipeline.zinter([keys.ASKED, held])
        place_ids = dict.fromkeys(text(place_id) for answer in pipeline.execute() for place_id in answer)
    places = []
    for place_id in in_slices([*place_ids][:ASKED_PLACES]):
        with suppress(NotFound, Damaged):
            places.append(tournaments.place(place_id))
    return places


def unsettled_tables(store: TableStore, token_hashes: Sequence[str]) -> list[StoredTable]:
    """Two round trips, and one more for each table that this process has not seen since it changed."""
    with store.redis.pipeline(transaction=False) as pipeline:
        for token_hash in token_hashes:
            pipeline.zrevrange(keys.tables_of(token_hash, ended=False), 0, -1)
            for ended in (False, True):
                pipeline.zinter([keys.DISPUTED_TABLES, keys.tables_of(token_hash, ended)])
        table_ids = [*dict.fromkeys(text(table_id) for answer in pipeline.execute() for table_id in answer)]
    return current_tables(store, table_ids)


def current_tables(store: TableStore, table_ids: Sequence[str]) -> list[StoredTable]:
    """Those that are still there, and can be read."""
    tables = []
    for table_id, version in in_slices(changes.versions(store, table_ids).items()):
        known = store.cached(table_id)
        with suppress(NotFound, Damaged):
            tables.append(known if known and known.version == version else store.load(table_id))
    return tables
