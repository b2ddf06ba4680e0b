"""How variations fork. A variation's parent is the oldest one with the longest common start."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from service.review.variations.variation import Variation
from service.slices import in_slices


@dataclass(frozen=True, eq=False)
class Line:
    """A variation in its place."""

    variation: Variation
    parent: "Line | None"
    shared: int
    """How many of its first moves are its parent's. At least the last is its own."""
    forks: list["Line"] = field(default_factory=list)


@dataclass(frozen=True)
class Node:
    """The position after a line's first `ply` moves."""

    line: Line
    ply: int

    @property
    def variation(self) -> Variation:
        return self.line.variation

    @property
    def position(self) -> str:
        return self.variation.positions[self.ply - 1]

    @property
    def before(self) -> str:
        """The position that its move was made in, or "" if that is the game's."""
        return self.variation.positions[self.ply - 2] if self.ply > 1 else ""

    @property
    def is_last(self) -> bool:
        return self.ply == len(self.variation.moves)


class Tree:
    def __init__(self, variations: Iterable[Variation]) -> None:
        self.lines: dict[str, Line] = {}
        """By id. A fork comes after its parent."""
        self._first: dict[str, Line] = {}
        # Private ones go last, so that the shared ones fork alike for everyone.
        for variation in in_slices(sorted(variations, key=lambda one: (one.private, one.at, one.id))):
            self._attach(variation)

    def __contains__(self, position: object) -> bool:
        return position in self._first

    def node(self, name: str) -> Node | None:
        """By a position's id, or by a variation's: that is its first move of its own."""
        if line := self._first.get(name):
            return Node(line, line.variation.positions.index(name) + 1)
        line = self.lines.get(name)
        return Node(line, line.shared + 1) if line else None

    def _attach(self, variation: Variation) -> None:
        positions = variation.positions
        shared = sum(map(self._first.__contains__, positions[:-1]))
        parent = self._first[positions[shared - 1]] if shared else None
        line = self.lines[variation.id] = Line(variation, parent, shared)
        if parent:
            parent.forks.append(line)
        for position in positions[shared:]:
            self._first.setdefault(position, line)
