"""The timeline's marks. Those that would lie on each other are drawn as one, with their count."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from viewer.studio.entries import Entry
from viewer.studio.review import Landmark
from viewer.studio.verdicts import GLYPHS

GROUP_WIDTH = 7
"""In percent of the timeline: the width of a mark and its count, on a phone."""
LABELS = 8
FOREMOST = ("dispute", "question", "note", "private-note", "hourglass")


@dataclass(frozen=True)
class Group:
    x: float
    marks: Sequence[Landmark]
    stops: Sequence[int]
    """The positions that pressing it goes through."""

    @property
    def kind(self) -> str:
        """A group has room for one picture."""
        kinds = [mark.kind for mark in self.marks]
        return next((kind for kind in FOREMOST if kind in kinds), kinds[0])

    @property
    def labels(self) -> list[str]:
        return [mark.label for mark in self.marks[:LABELS]] + ["…"] * (len(self.marks) > LABELS)


def lanes(entries: Sequence[Entry]) -> tuple[list[Group], list[Group]]:
    """What people have remarked on, and the game's own landmarks. Mistakes are on the chart."""
    last = entries[-1].number or 1
    remarks = ((entry, [mark for mark in entry.remarks if mark.kind not in GLYPHS]) for entry in entries)
    return (
        _groups(((entry, marks) for entry, marks in remarks if marks), last),
        _groups(((entry, entry.happenings) for entry in entries if entry.happenings), last),
    )


def _groups(marked: Iterable[tuple[Entry, Sequence[Landmark]]], last: int) -> list[Group]:
    runs: list[list[tuple[Entry, Sequence[Landmark]]]] = []
    for entry, marks in marked:
        if not runs or 100 * (entry.number - runs[-1][0][0].number) / last >= GROUP_WIDTH:
            runs.append([])
        runs[-1].append((entry, marks))
    return [
        Group(
            round(100 * run[0][0].number / last, 2),
            [mark for _, marks in run for mark in marks],
            sorted({mark.shown_at or entry.at for entry, marks in run for mark in marks}),
        )
        for run in runs
    ]
