"""Variations on their way into a record, and out of one.

Each holds its notes. They are not among the record's `annotations`, where a reader that knows no variations
would take them for notes on the game.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from events.canonical import Json
from events.errors import Malformed, TooMany
from events.fields import whole_number
from events.people.caller import Caller
from events.refusal import N_
from service.context import Context
from service.model.stored_table import StoredTable
from service.review import notes
from service.review.guests import must_be_allowed_to_share
from service.review.item_store import revised
from service.review.notes.exchange import must_be_few, read_note
from service.review.notes.note import Note
from service.review.notes.note_store import NOTES
from service.review.recorded import as_imported, reading
from service.review.variations.folding import IllegalMove, folded, parsed, start_of
from service.review.variations.schemas import RecordedVariation
from service.review.variations.tree import Tree
from service.review.variations.variation import (
    VARIATIONS,
    VARIATIONS_A_TABLE,
    Variation,
    checked_title,
    must_fit_the_table,
)
from service.slices import in_slices
from service.store.writes import Write

_RECORDED = RecordedVariation()


@dataclass(frozen=True)
class Additions:
    writes: list[Write]
    notes: int
    variations: int


def notes_by_line(tree: Tree, readable: Iterable[Note]) -> dict[str, list[tuple[int, Note]]]:
    """For each variation's id, the notes on its own moves, each after its move's number from 1."""
    found = defaultdict(list)
    for note in in_slices(readable):
        if node := note.position and tree.node(note.position):
            found[node.variation.id].append((node.ply, note))
    return defaultdict(list, {name: sorted(found[name], key=lambda each: each[0]) for name in found})


def exported(ctx: Context, stored: StoredTable) -> list[Json]:
    """The record's `variations`: the shared ones of an ended game. A fork comes after its parent."""
    roster, tree = stored.roster, Tree(VARIATIONS.visible(ctx, stored, Caller()))
    on = notes_by_line(tree, NOTES.visible(ctx, stored, Caller()))
    return [
        line.variation.published(roster)
        | {"annotations": [note.published(roster) | {"ply": ply} for ply, note in on[name]]}
        for name, line in in_slices(tree.lines.items())
    ]


def import_writes(ctx: Context, stored: StoredTable, record: Json, importer: Caller) -> Additions:
    """What adds the record's notes and variations that the table lacks and never had."""
    lines, on_lines = read_variations(stored, record.get("variations", []), importer)
    present = list(in_slices(VARIATIONS.shared(ctx, stored.id).scan()))
    known = {*(line.id for line in present), *VARIATIONS.withdrawn(ctx, stored.id).all()}
    fresh = {line.id: line for line in lines if line.id not in known}
    after = [*present, *fresh.values()]
    reached = {position for line in in_slices(after) for position in line.positions}
    on_lines = [note for note in on_lines if note.position in reached]
    writes, added = notes.import_writes(ctx, stored, record["annotations"], importer, on_lines)
    if fresh:
        must_be_allowed_to_share(stored.roster, importer)
        must_fit_the_table(after)
        writes += [VARIATIONS.shared(ctx, stored.id).put(*each) for each in fresh.items()]
        writes.append(revised(ctx, stored.id))
    return Additions(writes, added, len(fresh))


def read_variations(
    stored: StoredTable, entries: Any, importer: Caller
) -> tuple[list[Variation], list[Note]]:
    """A record's `variations`, with every move decided again, and the notes on them."""
    if not isinstance(entries, list) or len(entries) > VARIATIONS_A_TABLE:
        template = N_("“variations” must be a list of at most %(limit)s.")
        raise Malformed(template, limit=VARIATIONS_A_TABLE)
    lines: list[Variation] = []
    on_lines: list[Note] = []
    for index, entry in enumerate(in_slices(entries)):
        with reading(place := f"variations.{index}"):
            parts = _RECORDED.load(entry)
            remarks = parts.pop("annotations", ())
            lines.append(_variation(stored, parts, importer, lines))
        must_be_few(len(on_lines) + len(remarks))
        on_lines += _notes(stored, lines[-1], remarks, place, importer)
    return lines, on_lines


def _variation(stored: StoredTable, parts: Json, importer: Caller, before: list[Variation]) -> Variation:
    parts["seq"], parts["title"] = start_of(stored, parts["seq"]), checked_title(parts.get("title", ""))
    parts["moves"] = parsed(stored, parts["moves"])
    line = Variation(**as_imported(parts, stored, importer))
    try:
        must_fit_the_table([*before, line])
        folded(stored, line)
    except TooMany as error:
        raise Malformed(error.template, **error.values) from None
    except IllegalMove as error:
        raise error.placed() from None
    return line


def _notes(
    stored: StoredTable, line: Variation, entries: Sequence[Json], place: str, importer: Caller
) -> Iterable[Note]:
    for index, entry in enumerate(in_slices(entries)):
        here = f"{place}.annotations.{index}"
        with reading(f"{here}.ply"):
            ply: Any = whole_number(1, len(line.moves)).deserialize(entry.get("ply"))
        yield read_note(stored, entry | {"seq": line.seq}, here, importer, position=line.positions[ply - 1])
