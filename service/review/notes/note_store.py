"""Where notes are kept. Private ones have a key for each author, which no other reader ever opens."""

from collections.abc import Iterable

from service.context import Context
from service.model.caller import Caller
from service.model.stored_table import StoredTable
from service.review.notes.note import Note
from service.store import keys
from service.store.kinds import Members, Named
from service.store.writes import Guard, Write


def shared(ctx: Context, table_id: str) -> Named[Note]:
    return ctx.beside.named(keys.shared_notes(table_id), Note)


def private(ctx: Context, table_id: str, token_hash: str) -> Named[Note]:
    return ctx.beside.named(keys.private_notes(table_id, token_hash), Note)


def withdrawn(ctx: Context, table_id: str) -> Members[str]:
    return ctx.beside.members(keys.withdrawn_notes(table_id), str)


def home_of(ctx: Context, table_id: str, note: Note) -> Named[Note]:
    return private(ctx, table_id, note.token_hash) if note.private else shared(ctx, table_id)


def revision(ctx: Context, table_id: str) -> tuple[Guard, Write]:
    """What makes writers take turns; get it before reading. It is not the table's, so no move waits on it."""
    about = ctx.beside.named(keys.about(table_id), int)
    return about.is_still("notes", about.get("notes")), about.increment("notes")


def all_for(ctx: Context, table_id: str, caller: Caller) -> list[Note]:
    """The shared notes and the caller's private ones, by move and then by age."""
    homes = [shared(ctx, table_id), *(private(ctx, table_id, own) for own in caller.token_hashes)]
    notes = (note for home in homes for note in home.all().values())
    return sorted(notes, key=lambda note: (note.seq, note.at, note.id))


def readable(notes: Iterable[Note], stored: StoredTable, caller: Caller) -> list[Note]:
    """Until the game ends, every note is its writer's alone: it could give a secret away."""
    if stored.table.has_ended:
        return list(notes)
    own = (note for note in notes if note.token_hash in caller.token_hashes)
    return [note for note in own if note.player not in caller.covered]


def visible(ctx: Context, stored: StoredTable, caller: Caller) -> list[Note]:
    return readable(all_for(ctx, stored.id, caller), stored, caller)


def has_shared_notes(ctx: Context, stored: StoredTable) -> bool:
    return stored.table.has_ended and shared(ctx, stored.id).exists()


def index_write(table_id: str, annotated: bool) -> Write:
    return ("ZADD", keys.ANNOTATED, 0, table_id) if annotated else ("ZREM", keys.ANNOTATED, table_id)


def reindex_writes(ctx: Context, table_id: str) -> list[Write]:
    """Remakes the table's entry in the index of those with notes."""
    return [index_write(table_id, shared(ctx, table_id).exists())]
