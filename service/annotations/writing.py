"""Writing, editing and removing notes, and who may."""

from collections.abc import Callable

from msgspec.structs import replace
from redis import WatchError

from events.canonical import Json
from events.refusal import N_
from service.annotations import shelf
from service.annotations.note import NOTES_A_TABLE, NOTES_AN_AUTHOR, THE_HOST, Note, checked
from service.caller import Caller, new_id
from service.guests import guest_name
from service.problems import Forbidden, NotFound, TooMany
from service.roster import Roster
from service.sitting import Sitting
from service.store.forgetting import forget_soon
from service.store.tables import ATTEMPTS, Change, too_busy
from service.store.writes import Write
from service.timeglas import Timeglas

Swap = tuple[Note | None, Note | None]
"""A note as it was and as it will be."""


def may_write(roster: Roster, caller: Caller) -> bool:
    return not roster.closed_to_guests or bool(caller.seats(roster)) or caller.hosts(roster)


def must_be_welcome(roster: Roster, caller: Caller) -> None:
    if not may_write(roster, caller):
        raise Forbidden(N_("The host has closed this table to guests."))


def known_name(timeglas: Timeglas, caller: Caller) -> str | None:
    """The name that the caller last gave as a guest."""
    return next(filter(None, (guest_name(timeglas, holder) for holder in caller.holders)), None)


def add(timeglas: Timeglas, sitting: Sitting, caller: Caller, seat: int | None, content: Json) -> Note:
    """`seat` is one of the caller's own, and `content` has passed `NewNote`."""
    roster = sitting.roster
    if not caller.holders:
        raise Forbidden(N_("Writing a note needs a token: a seat's, the host's or a guest's."))
    must_be_welcome(roster, caller)
    note = Note(id=new_id(16), holder=caller.holders[0], at=timeglas.clock.now(), **content)
    if seat is not None:
        note = replace(note, player=roster.players[seat].id)
    elif name := known_name(timeglas, caller) or (caller.hosts(roster) and THE_HOST):
        note = replace(note, name=name)
    else:
        raise Forbidden(N_("Give your name before you write a note."))
    note = checked(note, sitting.history.last.seq)
    _store(timeglas, sitting, caller, lambda notes: (None, note))
    return note


def edit(timeglas: Timeglas, sitting: Sitting, caller: Caller, note_id: str, content: Json) -> Note:
    """Changes the parts given in `content`, which has passed `Revision`."""

    def decide(notes: list[Note]) -> Swap:
        note = _find(notes, note_id)
        if not note.may_edit(caller, sitting.roster):
            raise Forbidden(N_("Only a note's author can edit it."))
        must_be_welcome(sitting.roster, caller)
        holder = note.holder if note.holder in caller.holders else caller.holders[0]
        edited = replace(note, holder=holder, edited_at=timeglas.clock.now(), **content)
        return note, checked(edited, sitting.history.last.seq)

    _, edited = _store(timeglas, sitting, caller, decide)
    assert edited
    return edited


def remove(timeglas: Timeglas, sitting: Sitting, caller: Caller, note_id: str) -> None:
    def decide(notes: list[Note]) -> Swap:
        note = _find(notes, note_id)
        if not note.may_remove(caller, sitting.roster):
            raise Forbidden(N_("Only a note's author or the table's host can remove it."))
        return note, None

    _store(timeglas, sitting, caller, decide)


def close_to_guests(timeglas: Timeglas, table_id: str, caller: Caller, closed: bool) -> Sitting:
    def decide(sitting: Sitting) -> Change:
        caller.must_host(sitting.roster)
        return Change(roster=replace(sitting.roster, closed_to_guests=closed))

    return timeglas.store.change(table_id, decide)


def _find(notes: list[Note], note_id: str) -> Note:
    note = next((note for note in notes if note.id == note_id), None)
    if note is None:
        raise NotFound(N_("There is no such note. It may have been removed."))
    return note


def _store(
    timeglas: Timeglas, sitting: Sitting, caller: Caller, decide: Callable[[list[Note]], Swap]
) -> Swap:
    """Watches the notes rather than the table, so that writing one never makes a move try again."""
    for _ in range(ATTEMPTS):
        with timeglas.redis.pipeline() as transaction:
            transaction.watch(*shelf.keys_for(sitting.id, caller))  # type: ignore[no-untyped-call]
            notes = shelf.stored(timeglas, sitting.id, caller)
            swap = decide(shelf.readable(notes, sitting, caller))
            transaction.multi()
            for write in _writes(sitting.id, caller, notes, *swap):
                transaction.execute_command(*write)  # type: ignore[no-untyped-call]
            try:
                transaction.execute()
            except WatchError:
                continue
        if swap[0] and swap[0].text and not (swap[1] and swap[0].text in swap[1].text):
            forget_soon(timeglas.redis)
        # Waking other people's pages would tell them when a private note is written.
        if sitting.table.has_ended and any(note and not note.private for note in swap):
            timeglas.store.write_beside(sitting.id, [])
        return swap
    raise too_busy()


def _writes(
    table_id: str, caller: Caller, notes: list[Note], old: Note | None, new: Note | None
) -> list[Write]:
    kept = [note for note in notes if note != old and note != new]
    shared = sum(not note.private for note in kept)
    writes: list[Write] = []
    if old:
        writes.append(("HDEL", shelf.key_of(table_id, old), old.id))
        if not old.private and (not new or new.private):
            writes.append(("SADD", shelf.withdrawn_key(table_id), old.id))
    elif sum(note.holder in caller.holders and not note.imported for note in kept) >= NOTES_AN_AUTHOR:
        raise TooMany(N_("One person can write at most %(limit)s notes on a game."), limit=NOTES_AN_AUTHOR)
    if new:
        if not new.private and shared >= NOTES_A_TABLE:
            raise too_many_notes()
        shared += not new.private
        writes.append(shelf.put(table_id, new))
    return [*writes, shelf.index_write(table_id, shared > 0)]


def too_many_notes() -> TooMany:
    return TooMany(N_("A game holds at most %(limit)s shared notes."), limit=NOTES_A_TABLE)
