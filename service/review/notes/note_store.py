"""Where notes are kept, and the index of the tables that have shared ones."""

from events.people.caller import Caller
from service.context import Context
from service.model.stored_table import StoredTable
from service.review.item_store import ItemStore
from service.review.notes.note import Note
from service.store import keys
from service.store.writes import Write

NOTES = ItemStore(Note, keys.shared_notes, keys.private_notes, keys.withdrawn_notes)


def visible(ctx: Context, stored: StoredTable, caller: Caller) -> list[Note]:
    """Those on the game's own moves."""
    return [note for note in NOTES.visible(ctx, stored, caller) if not note.position]


def has_shared_notes(ctx: Context, stored: StoredTable) -> bool:
    return stored.table.has_ended and NOTES.shared(ctx, stored.id).exists()


def index_write(table_id: str, annotated: bool) -> Write:
    return ("ZADD", keys.ANNOTATED, 0, table_id) if annotated else ("ZREM", keys.ANNOTATED, table_id)


def reindex_writes(ctx: Context, table_id: str) -> list[Write]:
    """Remakes the table's entry in the index of those with notes."""
    return [index_write(table_id, NOTES.shared(ctx, table_id).exists())]
