"""The positions that a report shows: one for each step with a note or a ruled dispute."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from events.canonical import Json
from events.facts import ALL
from service.audit.disputes import Case
from viewer.audit import Evidence
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.library.report.material import Material
from viewer.studio.notes import author_of, marks_of
from viewer.studio.outline import Entry, entries


@dataclass(frozen=True)
class Moment:
    entry: Entry | None
    """Its line in the replay's move list. A table that was given up before the deal has none."""
    scene: Scene
    """After the step, with everything face up."""
    sentences: list[str]
    notes: list[Json]
    cases: list[tuple[Case, Evidence]]


def moments(material: Material, evidence: Mapping[str, Evidence]) -> list[Moment]:
    """`evidence` is by the dispute's id."""
    history, names = material.stored.history, material.stored.roster.names
    listed = {entry.at: entry for entry in entries(history, ALL, names, ())} if history.table.nonces else {}

    def shown_at(seq: int) -> int:
        """As in the replay, what came before the deal is shown with it."""
        return max(history.until(seq).last.seq, min(listed, default=1))

    notes, cases = defaultdict(list), defaultdict(list)
    for note in material.notes:
        notes[shown_at(note["seq"])].append(note | {"author": author_of(note)})
    for case in material.cases:
        cases[shown_at(case.dispute.seq)].append((case, evidence[case.dispute.id]))

    found = []
    for at in sorted({*notes, *cases}):
        marks = [mark for note in notes[at] for mark in marks_of(note)]
        scene = Scene.of(history.until(at), ALL, names, marks=marks, prefix=f"m{at}")
        found.append(Moment(listed.get(at), scene, narrate(scene.last_step, scene), notes[at], cases[at]))
    return found
