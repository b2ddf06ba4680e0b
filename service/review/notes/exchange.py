"""Notes on their way into a record, and out of one."""

import hashlib
from collections.abc import Sequence

from marshmallow import ValidationError

from events.canonical import Json, canonical
from events.refusal import N_
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Malformed
from service.model.stored_table import StoredTable
from service.model.validation import checked_name
from service.review.notes import note_store
from service.review.notes.note import NOTES_A_TABLE, Note, checked
from service.review.notes.schemas import RecordedNote
from service.review.notes.writing import must_be_welcome, too_many_notes
from service.store.writes import Write

_RECORDED = RecordedNote()


def exported(ctx: Context, stored: StoredTable) -> list[Json]:
    """The shared notes of an ended game. A player's has its `seat`; `author` may be null."""
    return [note.published(stored.roster) for note in note_store.visible(ctx, stored, Caller())]


def import_writes(
    ctx: Context, stored: StoredTable, notes: Sequence[Json], importer: Caller
) -> tuple[list[Write], int]:
    """What adds the notes that the table lacks and never had, and how many those are.

    The table need not be stored yet. The importer may remove these notes, but not edit them.
    """
    if len(notes) > NOTES_A_TABLE:
        raise Malformed(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)
    token_hash = importer.token_hashes[0] if importer.token_hashes else ""
    read = [_read(stored, entry, f"annotations.{index}", token_hash) for index, entry in enumerate(notes)]

    shared = note_store.shared(ctx, stored.id)
    present = shared.names()
    known = {*present, *note_store.withdrawn(ctx, stored.id).all()}
    fresh = {note.id: note for note in read if note.id not in known}
    if not fresh:
        return [], 0
    must_be_welcome(stored.roster, importer)
    if len(present) + len(fresh) > NOTES_A_TABLE:
        raise too_many_notes()
    writes = [shared.put(note.id, note) for note in fresh.values()]
    return [*writes, note_store.index_write(stored.id, True)], len(fresh)


def _read(stored: StoredTable, entry: Json, place: str, token_hash: str) -> Note:
    try:
        parts = _RECORDED.load(entry)
    except ValidationError as error:
        raise Malformed.by(error, place) from None
    players, last = stored.roster.players, stored.history.last
    seat, author = parts.pop("seat", None), parts.pop("author", None)
    # A note that comes without an id must still be known when it comes again.
    unnamed = hashlib.sha256(canonical([parts, seat, author])).hexdigest()[:16]
    try:
        if seat is not None and seat >= len(players):
            raise Malformed(N_("There is no such seat at this table."))
        if seat is not None:
            parts["player"] = players[seat].id
        elif author is not None:
            parts["name"] = checked_name(author)
        note = Note(**{"id": unnamed, "at": last.at, **parts}, token_hash=token_hash, imported=True)
        return checked(note, last.seq)
    except Malformed as error:
        raise Malformed.by(ValidationError(str(error)), place) from None
