"""Adding, changing and removing variations. The rights are those of notes."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Conflict, Forbidden
from events.people.caller import Caller
from events.refusal import N_
from events.table.variation import Ply
from service.context import Context
from service.model.stored_table import StoredTable
from service.review import item_store
from service.review.authored import id_for
from service.review.guests import byline, must_be_allowed_to_share, must_be_allowed_to_write
from service.review.notes import note_store
from service.review.notes.note_store import NOTES
from service.review.variations.folding import folded, start_of
from service.review.variations.variation import (
    VARIATIONS,
    Variation,
    checked_title,
    must_fit_the_author,
    must_fit_the_table,
    no_such_variation,
)
from service.store.writes import Write

Swap = tuple[Variation | None, Variation | None]
"""A variation as it was and as it will be."""


def begun(
    ctx: Context,
    stored: StoredTable,
    caller: Caller,
    seat: int | None,
    seq: int,
    moves: Sequence[Ply],
    title: str = "",
    private: bool = False,
    key: str | None = None,
) -> Variation:
    """A new one, not yet stored. `seat` is one of the caller's own."""
    seq, author = start_of(stored, seq), byline(ctx, stored.roster, caller, seat)
    title = checked_title(title)
    return Variation(
        id=id_for(caller, key), seq=seq, moves=tuple(moves), title=title, private=private, **author
    )


def add(ctx: Context, stored: StoredTable, caller: Caller, new: Variation) -> Variation:
    """One that is here already, by its key, stays as it is."""

    def decide(lines: list[Variation]) -> Swap:
        earlier = next((line for line in lines if line.id == new.id), None)
        return earlier, earlier or new

    return store(ctx, stored, caller, decide) or new


def edit(ctx: Context, stored: StoredTable, caller: Caller, variation_id: str, changes: Json) -> Variation:
    """Changes any of `title`, `private` and `moves`, and with `version` only if that is still the one."""
    changes = changes.copy()
    version = changes.pop("version", None)
    if "title" in changes:
        changes["title"] = checked_title(changes["title"])

    def decide(lines: list[Variation]) -> Swap:
        line = editable(stored, caller, find(lines, variation_id))
        edited = line.edited(caller, ctx.clock.now(), **changes)
        if edited.version == line.version:
            return line, line
        if version not in (None, line.version):
            raise Conflict(N_("This variation was changed somewhere else. Look at it, and try again."))
        return line, edited

    edited = store(ctx, stored, caller, decide)
    assert edited
    return edited


def remove(ctx: Context, stored: StoredTable, caller: Caller, variation_id: str) -> None:
    """Its author's notes on it go with it. Its forks stay, and so do other people's notes."""

    def decide(lines: list[Variation]) -> Swap:
        line = find(lines, variation_id)
        if not line.may_remove(caller, stored.roster):
            raise Forbidden(N_("Only a variation's author or the table's host can remove it."))
        return line, None

    store(ctx, stored, caller, decide, erases_notes=True)
    ctx.side_store.schedule_aof_rewrite()


def find(lines: Sequence[Variation], variation_id: str) -> Variation:
    line = next((line for line in lines if line.id == variation_id), None)
    if line is None:
        raise no_such_variation()
    return line


def editable(stored: StoredTable, caller: Caller, line: Variation) -> Variation:
    if not line.may_edit(caller, stored.roster):
        raise Forbidden(N_("Only a variation's author can change it."))
    must_be_allowed_to_write(stored.roster, caller)
    return line


def store(
    ctx: Context,
    stored: StoredTable,
    caller: Caller,
    decide: Callable[[list[Variation]], Swap],
    erases_notes: bool = False,
) -> Variation | None:
    """Stores what `decide` makes of the caller's variations, if its moves are legal."""

    def attempt() -> tuple[Swap, list[Write], bool]:
        lines = VARIATIONS.visible(ctx, stored, caller)
        old, new = swap = decide(lines)
        if old == new:
            return swap, [], False
        after = [line for line in (*lines, new) if line and line is not old]
        if new and not new.private:
            must_be_allowed_to_share(stored.roster, caller)
        if new:
            must_fit_the_table([line for line in after if not line.private])
            must_fit_the_author([one for one in after if one.may_edit(caller, stored.roster)])
            folded(stored, new)
        writes = VARIATIONS.swap_writes(ctx, stored.id, old, new)
        if old and (erases_notes or (new and new.private and not old.private)):
            writes += _notes_follow(ctx, stored, caller, old, after, erases_notes)
        return swap, writes, any(line and not line.private for line in swap)

    old, new = item_store.write_optimistically(ctx, stored.id, attempt)
    if old and old.title not in (new.title if new else ""):
        ctx.side_store.schedule_aof_rewrite()
    return new


def _notes_follow(
    ctx: Context, stored: StoredTable, caller: Caller, line: Variation, left: list[Variation], erases: bool
) -> list[Write]:
    """The author's notes on what only this variation showed are erased, or become private, as it does."""
    others = (other for other in left if other.seq == line.seq and (erases or not other.private))
    lost = set(line.positions).difference(*(other.positions for other in others))
    notes, writes = NOTES.all_for(ctx, stored, caller), []
    shared = sum(not note.private for note in notes)
    for note in notes:
        is_authors = note.token_hash == line.token_hash or (note.player and note.player == line.player)
        if note.position in lost and is_authors and note.imported == line.imported:
            hidden = None if erases else replace(note, private=True, token_hash=caller.token_hashes[0])
            writes += NOTES.swap_writes(ctx, stored.id, note, hidden)
            shared -= not note.private
    return [*writes, note_store.index_write(stored.id, shared > 0)]
