"""Writing, editing and removing notes."""

from collections.abc import Callable

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Conflict, Forbidden, NotFound, TooMany
from events.people.caller import Caller
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable
from service.review import item_store
from service.review.authored import id_for
from service.review.guests import byline, must_be_allowed_to_share, must_be_allowed_to_write
from service.review.notes import note_store
from service.review.notes.note import MARKDOWN, NOTES_A_TABLE, NOTES_AN_AUTHOR, Note, checked
from service.review.notes.note_store import NOTES
from service.review.variations.variation import VARIATIONS, no_such_variation
from service.store.writes import Write

Swap = tuple[Note | None, Note | None]
"""A note as it was and as it will be."""


class Overtaken(Conflict):
    """The note is no longer what its writer last saw. Nothing was stored."""

    def __init__(self, note: Note) -> None:
        super().__init__(N_("This note was changed somewhere else since you began, so yours was not saved."))
        self.note = note


class Gone(NotFound):
    def __init__(self) -> None:
        super().__init__(N_("There is no such note. It may have been removed."))


def add(ctx: Context, stored: StoredTable, caller: Caller, seat: int | None, content: Json) -> Note:
    """`seat` is one of the caller's own. `content` has passed `NewNote`, and may have a `position`."""
    content, author = content.copy(), byline(ctx, stored.roster, caller, seat)
    written = Note(id=id_for(caller, content.pop("key", None)), format=MARKDOWN, **author, **content)
    written = checked(written, stored.history.last.seq)

    def decide(notes: list[Note]) -> Swap:
        if earlier := next((note for note in notes if note.id == written.id), None):
            return earlier, _sent_again(earlier, written)
        through = _privacy_of_variations(ctx, stored, caller, written)
        if written.position and not through:
            raise no_such_variation()
        return None, replace(written, private=True) if through == {True} else written

    _, added = _store(ctx, stored, caller, decide)
    assert added
    return added


def edit(ctx: Context, stored: StoredTable, caller: Caller, note_id: str, content: Json) -> Note:
    """Changes the parts given in `content`, which has passed `Revision`."""
    content = content.copy()
    version = content.pop("version", None)

    def decide(notes: list[Note]) -> Swap:
        note = _find(notes, note_id)
        if not note.may_edit(caller, stored.roster):
            raise Forbidden(N_("Only a note's author can edit it."))
        must_be_allowed_to_write(stored.roster, caller)
        edited = checked(note.edited(caller, ctx.clock.now(), **content), stored.history.last.seq)
        if edited.version == note.version:
            return note, note
        if version not in (None, note.version):
            raise Overtaken(note)
        is_published = note.private and not edited.private
        if is_published and note.position and False not in _privacy_of_variations(ctx, stored, caller, note):
            raise Conflict(N_("To share this note, its variation must be shared first."))
        return note, edited

    _, edited = _store(ctx, stored, caller, decide)
    assert edited
    return edited


def remove(ctx: Context, stored: StoredTable, caller: Caller, note_id: str) -> None:
    def decide(notes: list[Note]) -> Swap:
        note = _find(notes, note_id)
        if not note.may_remove(caller, stored.roster):
            raise Forbidden(N_("Only a note's author or the table's host can remove it."))
        return note, None

    _store(ctx, stored, caller, decide)


def _sent_again(earlier: Note, written: Note) -> Note:
    """The first answer was lost. Its writer may have typed on, but must not write over anything."""
    is_private = earlier.private or written.private
    if (earlier.seq, earlier.position) == (written.seq, written.position):
        if earlier.content == written.content and earlier.private == is_private:
            return earlier
        if earlier.edited_at is None and earlier.text in written.text:
            return replace(written, at=earlier.at, private=is_private)
    raise Overtaken(earlier)


def _privacy_of_variations(ctx: Context, stored: StoredTable, caller: Caller, note: Note) -> set[bool]:
    """Of those that the note would show on."""
    lines = VARIATIONS.visible(ctx, stored, caller) if note.position else ()
    return {line.private for line in lines if line.seq == note.seq and note.position in line.positions}


def _find(notes: list[Note], note_id: str) -> Note:
    note = next((note for note in notes if note.id == note_id), None)
    if note is None:
        raise Gone
    return note


def _store(ctx: Context, stored: StoredTable, caller: Caller, decide: Callable[[list[Note]], Swap]) -> Swap:
    def attempt() -> tuple[Swap, list[Write], bool]:
        notes = NOTES.all_for(ctx, stored, caller)
        old, new = swap = decide(item_store.readable(notes, stored, caller))
        if new and not new.private and new != old:
            must_be_allowed_to_share(stored.roster, caller)
        is_public = stored.table.has_ended and any(note and not note.private for note in swap)
        return swap, [] if old == new else _writes(ctx, stored.id, caller, notes, old, new), is_public

    old, new = item_store.write_optimistically(ctx, stored.id, attempt)
    if old and old.text and not (new and old.text in new.text):
        ctx.side_store.schedule_aof_rewrite()
    return old, new


def _writes(
    ctx: Context, table_id: str, caller: Caller, notes: list[Note], old: Note | None, new: Note | None
) -> list[Write]:
    kept = [note for note in notes if note is not old]
    own = sum(note.token_hash in caller.token_hashes and not note.imported for note in kept)
    if not old and own >= NOTES_AN_AUTHOR:
        raise TooMany(N_("One person can write at most %(limit)s notes on a game."), limit=NOTES_AN_AUTHOR)
    shared = sum(not note.private for note in (*kept, new) if note)
    if new and not new.private and shared > NOTES_A_TABLE:
        raise too_many_notes()
    return [*NOTES.swap_writes(ctx, table_id, old, new), note_store.index_write(table_id, shared > 0)]


def too_many_notes() -> TooMany:
    return TooMany(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)
