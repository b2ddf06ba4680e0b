"""Variations in the studio: their rows in the move list, and their marks on the timeline."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from cachetools import TTLCache, cached

from service.review.variations.folding import folded
from service.review.variations.tree import Line, Tree
from service.review.variations.variation import Variation
from service.slices import in_slices
from viewer.render.language import _, language
from viewer.studio.entries import CACHED_STEPS, Entry, told
from viewer.studio.notes import author_of
from viewer.studio.review import Landmark, Review

DEEPEST = 4


@dataclass(frozen=True)
class Heading:
    id: str
    title: str
    author: str | None
    kind: str
    """Its icon."""

    @classmethod
    def of(cls, review: Review, line: Line) -> "Heading":
        variation, roster = line.variation, review.stored.roster
        kind = "private-note" if variation.private else "variation"
        return cls(variation.id, variation.title or _("What if?"), author_of(variation.byline(roster)), kind)


@dataclass(frozen=True)
class Row:
    entry: Entry
    seq: int
    position: str
    before: str
    depth: int
    remarks: Sequence[Landmark]
    heading: Heading | None
    """Over a line's first move of its own."""


def landmarks(review: Review) -> Iterator[Landmark]:
    for line in in_slices(review.whole_tree.lines.values()):
        if not line.parent:
            yield Landmark(line.variation.seq, "variation", Heading.of(review, line).title)


def rows(review: Review, remarks: Sequence[Landmark]) -> dict[int, list[Row]]:
    """By the number of the game's move that they stand in for, and are listed under."""
    remarks_on, under = defaultdict(list), defaultdict(list)
    for remark in remarks:
        remarks_on[remark.line].append(remark)
    words: dict[str, Sequence[Entry]] = {}
    for line, ply, depth in in_slices(_in_reading_order(review.whole_tree)):
        variation, heading = line.variation, None
        if ply == line.shared:
            heading = Heading.of(review, line)
            words[variation.id] = _words(review, variation)
        position, before = variation.positions[ply], variation.positions[ply - 1] if ply else ""
        row = Row(
            words[variation.id][ply], variation.seq, position, before, depth, remarks_on[position], heading
        )
        under[review.stored.history.move_number(variation.seq) + 1].append(row)
    return under


def _key(review: Review, variation: Variation) -> object:
    stored = review.stored
    return (
        stored.history.last.hash,
        variation.positions[-1],
        review.eyes,
        *stored.roster.names,
        language.get(),
    )


@cached(TTLCache(CACHED_STEPS, 600, getsizeof=len), key=_key, lock=threading.Lock())
def _words(review: Review, variation: Variation) -> tuple[Entry, ...]:
    """Kept, so that a move in one variation does not fold all the others again."""
    history = folded(review.stored, variation)
    return tuple(in_slices(told(history, variation.seq, review.eyes, review.stored.roster.names)))


def _in_reading_order(tree: Tree) -> Iterator[tuple[Line, int, int]]:
    """Each move's line, index and depth. A fork follows the move that it replaces, as in a chess book."""
    left = [(line, 0, 1) for line in reversed(tree.lines.values()) if not line.parent]
    while left:
        line, ply, depth = left.pop()
        yield line, ply, min(depth, DEEPEST)
        is_last = ply + 1 == len(line.variation.moves)
        if not is_last:
            left.append((line, ply + 1, depth))
        here = (fork for fork in line.forks if fork.shared == ply or (is_last and fork.shared > ply))
        left += [(fork, fork.shared, depth + 1) for fork in here][::-1]
