"""Notes on their way into a record, and out of one."""

from collections.abc import Sequence

from events.canonical import Json
from events.errors import Malformed
from events.people.caller import Caller
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable
from service.review.guests import must_be_allowed_to_share
from service.review.item_store import revised
from service.review.notes import note_store
from service.review.notes.note import NOTES_A_TABLE, Note, checked
from service.review.notes.note_store import NOTES
from service.review.notes.schemas import RecordedNote
from service.review.notes.writing import too_many_notes
from service.review.recorded import as_imported, reading
from service.slices import in_slices
from service.store.writes import Write

_RECORDED = RecordedNote()


def exported(ctx: Context, stored: StoredTable) -> list[Json]:
    """The shared notes on an ended game's own moves. A player's has its `seat`; `author` may be null."""
    return [note.published(stored.roster) for note in note_store.visible(ctx, stored, Caller())]


def import_writes(
    ctx: Context, stored: StoredTable, notes: Sequence[Json], importer: Caller, more: Sequence[Note] = ()
) -> tuple[list[Write], int]:
    """What adds the notes that the table lacks and never had, and how many those are.

    The table need not be stored yet. `more` have been read already, from the record's variations.
    """
    must_be_few(len(notes) + len(more))
    read = [
        read_note(stored, entry, f"annotations.{index}", importer)
        for index, entry in enumerate(in_slices(notes))
    ]
    present = NOTES.shared(ctx, stored.id).names()
    known = {*present, *NOTES.withdrawn(ctx, stored.id).all()}
    fresh = {note.id: note for note in (*read, *more) if note.id not in known}
    if not fresh:
        return [], 0
    must_be_allowed_to_share(stored.roster, importer)
    if len(present) + len(fresh) > NOTES_A_TABLE:
        raise too_many_notes()
    writes = [NOTES.shared(ctx, stored.id).put(note.id, note) for note in fresh.values()]
    return [*writes, note_store.index_write(stored.id, True), revised(ctx, stored.id)], len(fresh)


def must_be_few(count: int) -> None:
    if count > NOTES_A_TABLE:
        raise Malformed(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)


def read_note(stored: StoredTable, entry: Json, place: str, importer: Caller, **where: str) -> Note:
    """`where` is its `position`, if it is on a variation."""
    with reading(place):
        note = Note(**as_imported(_RECORDED.load(entry) | where, stored, importer))
        return checked(note, stored.history.last.seq)
