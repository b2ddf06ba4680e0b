"""Notes on their way into a record, and out of one."""

import hashlib
from collections.abc import Sequence

from marshmallow import ValidationError

from events.canonical import Json, canonical
from events.refusal import N_
from service.annotations import shelf
from service.annotations.note import NOTES_A_TABLE, Note, checked
from service.annotations.schemas import RecordedNote
from service.annotations.writing import must_be_welcome, too_many_notes
from service.caller import Caller
from service.problems import Malformed
from service.sitting import Sitting
from service.store.writes import Write
from service.timeglas import Timeglas
from service.words import checked_name

_RECORDED = RecordedNote()


def exported(timeglas: Timeglas, sitting: Sitting) -> list[Json]:
    """The shared notes of an ended game. A player's has its `seat`; `author` may be null."""
    return [note.published(sitting.roster) for note in shelf.visible(timeglas, sitting, Caller())]


def import_writes(
    timeglas: Timeglas, sitting: Sitting, notes: Sequence[Json], importer: Caller
) -> tuple[list[Write], int]:
    """What adds the notes that the table lacks and never had, and how many those are.

    The table need not be stored yet. The importer may remove these notes, but not edit them.
    """
    if len(notes) > NOTES_A_TABLE:
        raise Malformed(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)
    holder = importer.holders[0] if importer.holders else ""
    read = [_read(sitting, entry, f"annotations.{index}", holder) for index, entry in enumerate(notes)]

    with timeglas.redis.pipeline() as snapshot:
        snapshot.hkeys(shelf.shared_key(sitting.id))
        snapshot.smembers(shelf.withdrawn_key(sitting.id))
        present, withdrawn = snapshot.execute()
    known = {note_id.decode() for note_id in (*present, *withdrawn)}
    fresh = {note.id: note for note in read if note.id not in known}
    if not fresh:
        return [], 0
    must_be_welcome(sitting.roster, importer)
    if len(present) + len(fresh) > NOTES_A_TABLE:
        raise too_many_notes()
    writes = [shelf.put(sitting.id, note) for note in fresh.values()]
    return [*writes, shelf.index_write(sitting.id, True)], len(fresh)


def _read(sitting: Sitting, entry: Json, place: str, holder: str) -> Note:
    try:
        parts = _RECORDED.load(entry)
    except ValidationError as error:
        raise Malformed.by(error, place) from None
    players, last = sitting.roster.players, sitting.history.last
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
        note = Note(**{"id": unnamed, "at": last.at, **parts}, holder=holder, imported=True)
        return checked(note, last.seq)
    except Malformed as error:
        raise Malformed.by(ValidationError(str(error)), place) from None
