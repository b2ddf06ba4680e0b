"""Writing, editing and removing notes, and who may."""

from collections.abc import Callable

from msgspec.structs import replace

from events.canonical import Json
from events.refusal import N_
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Forbidden, NotFound, TooMany
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.review.guests import guest_name
from service.review.notes import note_store
from service.review.notes.note import NOTES_A_TABLE, NOTES_AN_AUTHOR, THE_HOST, Note, checked
from service.store.retry import retry
from service.store.tables import Change
from service.store.writes import Write

Swap = tuple[Note | None, Note | None]
"""A note as it was and as it will be."""


def may_write(roster: Roster, caller: Caller) -> bool:
    return not roster.closed_to_guests or bool(caller.seats(roster)) or caller.hosts(roster)


def must_be_welcome(roster: Roster, caller: Caller) -> None:
    if not may_write(roster, caller):
        raise Forbidden(N_("The host has closed this table to guests."))


def known_name(ctx: Context, caller: Caller) -> str | None:
    """The name that the caller last gave as a guest."""
    return next(filter(None, (guest_name(ctx, token_hash) for token_hash in caller.token_hashes)), None)


def add(ctx: Context, stored: StoredTable, caller: Caller, seat: int | None, content: Json) -> Note:
    """`seat` is one of the caller's own, and `content` has passed `NewNote`."""
    roster = stored.roster
    if not caller.token_hashes:
        raise Forbidden(N_("Writing a note needs a token: a seat's, the host's or a guest's."))
    must_be_welcome(roster, caller)
    note = Note(id=new_id(16), token_hash=caller.token_hashes[0], at=ctx.clock.now(), **content)
    if seat is not None:
        note = replace(note, player=roster.players[seat].id)
    elif name := known_name(ctx, caller) or (caller.hosts(roster) and THE_HOST):
        note = replace(note, name=name)
    else:
        raise Forbidden(N_("Give your name before you write a note."))
    note = checked(note, stored.history.last.seq)
    _store(ctx, stored, caller, lambda notes: (None, note))
    return note


def edit(ctx: Context, stored: StoredTable, caller: Caller, note_id: str, content: Json) -> Note:
    """Changes the parts given in `content`, which has passed `Revision`."""

    def decide(notes: list[Note]) -> Swap:
        note = _find(notes, note_id)
        if not note.may_edit(caller, stored.roster):
            raise Forbidden(N_("Only a note's author can edit it."))
        must_be_welcome(stored.roster, caller)
        token_hash = note.token_hash if note.token_hash in caller.token_hashes else caller.token_hashes[0]
        edited = replace(note, token_hash=token_hash, edited_at=ctx.clock.now(), **content)
        return note, checked(edited, stored.history.last.seq)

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


def close_to_guests(ctx: Context, table_id: str, caller: Caller, closed: bool) -> StoredTable:
    def decide(stored: StoredTable) -> Change:
        caller.must_host(stored.roster)
        return Change(roster=replace(stored.roster, closed_to_guests=closed))

    return ctx.store.change(table_id, decide)


def _find(notes: list[Note], note_id: str) -> Note:
    note = next((note for note in notes if note.id == note_id), None)
    if note is None:
        raise NotFound(N_("There is no such note. It may have been removed."))
    return note


def _store(ctx: Context, stored: StoredTable, caller: Caller, decide: Callable[[list[Note]], Swap]) -> Swap:
    def attempt() -> Swap | None:
        unchanged, changed = note_store.revision(ctx, stored.id)
        notes = note_store.all_for(ctx, stored.id, caller)
        swap = decide(note_store.readable(notes, stored, caller))
        writes = [*_writes(ctx, stored.id, caller, notes, *swap), changed]
        # Waking other people's pages would tell them when a private note is written.
        is_public = stored.table.has_ended and any(note and not note.private for note in swap)
        return swap if ctx.beside.write(stored.id, writes, [unchanged], announce=is_public) else None

    old, new = retry(attempt)
    if old and old.text and not (new and old.text in new.text):
        ctx.beside.forget_soon()
    return old, new


def _writes(
    ctx: Context, table_id: str, caller: Caller, notes: list[Note], old: Note | None, new: Note | None
) -> list[Write]:
    kept = [note for note in notes if note != old and note != new]
    shared = sum(not note.private for note in kept)
    writes: list[Write] = []
    if old:
        writes.append(note_store.home_of(ctx, table_id, old).remove(old.id))
        if not old.private and (not new or new.private):
            writes.append(note_store.withdrawn(ctx, table_id).add(old.id))
    elif (
        sum(note.token_hash in caller.token_hashes and not note.imported for note in kept) >= NOTES_AN_AUTHOR
    ):
        raise TooMany(N_("One person can write at most %(limit)s notes on a game."), limit=NOTES_AN_AUTHOR)
    if new:
        if not new.private and shared >= NOTES_A_TABLE:
            raise too_many_notes()
        shared += not new.private
        writes.append(note_store.home_of(ctx, table_id, new).put(new.id, new))
    return [*writes, note_store.index_write(table_id, shared > 0)]


def too_many_notes() -> TooMany:
    return TooMany(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)
