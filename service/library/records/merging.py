"""A record of a game that is here already: it adds what is lacking, and corrects what its importer may."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from typing import TypeVar

from msgspec import structs

from events.canonical import Json
from events.errors import Forbidden
from events.people.caller import Caller
from events.people.settings import set_listed
from service.audit import disputes
from service.context import Context
from service.library.records.imported import Imported
from service.model.stored_table import StoredTable
from service.play import people, recorded_people, signed_moves
from service.review.authored import Authored
from service.review.guests import may_write
from service.review.item_store import revised, revision
from service.review.notes.exchange import must_be_few, read_note
from service.review.notes.note_store import NOTES
from service.review.variations import exchange
from service.review.variations.variation import VARIATIONS, must_fit_the_table
from service.store.library import entry_of
from service.store.retry import retry
from service.store.staging import in_parts
from service.store.writes import Write

T = TypeVar("T", bound=Authored)
Planned = TypeVar("Planned", bound="_Corrections | exchange.Additions")


@dataclass(frozen=True)
class _Corrections:
    writes: list[Write]
    refused: int


def merge(
    ctx: Context, table_id: str, record: Json, importer: Caller, editor: Caller, listed: bool
) -> Imported:
    """What is added becomes the `importer`'s. The `editor`'s rights decide what is corrected and listed."""
    stored = ctx.store.load(table_id)
    done = Imported(entry_of(stored), is_new=False)
    corrections = _write_in_parts(ctx, table_id, lambda: _corrections(ctx, stored, record, editor))
    if corrections.writes:
        ctx.side_store.schedule_aof_rewrite()
    done = replace(done, corrected=len(corrections.writes), uncorrected=corrections.refused)
    if stored.roster.people.settings.guests is None:  # Listing alone does not keep the operator out.
        importer = replace(importer, operates=editor.operates)
    try:
        added = _write_in_parts(ctx, table_id, lambda: exchange.import_writes(ctx, stored, record, importer))
        done = replace(done, notes_added=added.notes, variations_added=added.variations)
    except Forbidden:
        done = replace(done, notes_refused=True)
    signed_moves.add_lacking(ctx, stored, record)
    recorded_people.add_lacking(ctx, stored, record)
    if rulings := disputes.add_rulings(ctx, table_id, record, editor):
        done = replace(done, game=entry_of(ctx.store.load(table_id)), rulings_added=rulings)
    if not listed or stored.roster.listed:
        return done
    if not editor.hosts(stored.roster):
        return replace(done, listing_refused=True)
    return replace(
        done, game=entry_of(people.act(ctx, table_id, editor, set_listed, True)), newly_listed=True
    )


def _write_in_parts(ctx: Context, table_id: str, plan: Callable[[], Planned]) -> Planned:
    """In parts, so that no move waits for megabytes. After a lost race, the rest is planned anew."""

    def attempt() -> Planned | None:
        unchanged, _ = revision(ctx, table_id)
        planned = plan()
        for part in in_parts(planned.writes):
            changed = revised(ctx, table_id)
            if not ctx.side_store.write(table_id, [*part, changed], [unchanged]):
                return None
            unchanged = structs.replace(unchanged, equals=str(changed[-1]))
        return planned

    return retry(attempt)


def _corrections(ctx: Context, stored: StoredTable, record: Json, editor: Caller) -> _Corrections:
    lines, notes = exchange.read_variations(stored, record.get("variations", []), editor)
    must_be_few(len(notes) + len(record["annotations"]))
    notes += (
        read_note(stored, one, f"annotations.{n}", editor) for n, one in enumerate(record["annotations"])
    )
    shared_notes, shared_lines = NOTES.shared(ctx, stored.id), VARIATIONS.shared(ctx, stored.id)
    lines_here = {line.id: line for line in shared_lines.scan()}
    note_pairs = [*_differing({note.id: note for note in shared_notes.scan()}, notes)]
    line_pairs = [*_differing(lines_here, lines)]

    def may_correct(ours: T, theirs: T) -> bool:
        """Whoever could remove it and import it again may as well correct it, unless their file is older."""
        is_theirs = ours.imported and ours.may_remove(editor, stored.roster)
        is_newer = (theirs.edited_at or 0) >= (ours.edited_at or 0)
        return is_theirs and is_newer and theirs.seq == ours.seq and may_write(stored.roster, editor)

    new_notes = [new for old, new in note_pairs if may_correct(old, new) and new.position == old.position]
    new_lines = [new for old, new in line_pairs if may_correct(old, new)]
    must_fit_the_table((lines_here | {line.id: line for line in new_lines}).values())
    writes = [shared_lines.put(line.id, line) for line in new_lines]
    writes += [shared_notes.put(note.id, note) for note in new_notes]
    if writes:  # A record that is refused for what it adds must correct nothing either.
        exchange.import_writes(ctx, stored, record, editor)
    return _Corrections(writes, len(note_pairs) + len(line_pairs) - len(writes))


def _differing(here: dict[str, T], in_record: Iterable[T]) -> Iterator[tuple[T, T]]:
    """Each as it is, and as it would be: with the record's words, and the same author and owner."""
    for theirs in in_record:
        if (ours := here.get(theirs.id)) and ours.content != theirs.content:
            signed = {name: getattr(ours, name) for name in ("token_hash", "player", "name", "at")}
            yield ours, structs.replace(theirs, **signed)
