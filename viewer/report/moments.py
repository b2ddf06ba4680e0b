"""The positions that a report shows: one for each step with a note or a ruled dispute."""

from collections import defaultdict
from dataclasses import dataclass

from events.canonical import Json
from events.facts import ALL
from service.disputes import Case
from viewer.games import PRESENTERS
from viewer.narration import narrate
from viewer.report.material import Material
from viewer.scene import Scene
from viewer.studio.notes import marks_of


@dataclass(frozen=True)
class Moment:
    scene: Scene
    """After the step, with everything face up."""
    round: int | None
    move: int | None
    """None for a step that is nobody's move, such as the deal or an expiry."""
    sentences: list[str]
    undone: bool
    notes: list[Json]
    cases: list[Case]


def moments(material: Material) -> list[Moment]:
    history, names = material.sitting.history, material.sitting.roster.names
    notes, cases = defaultdict(list), defaultdict(list)
    for note in material.notes:
        notes[history.events[note["seq"] - 1].step].append(note)
    for case in material.cases:
        cases[history.events[case.dispute.seq - 1].step].append(case)
    undone = {event.data["step"] for event in history.events if event.type == "ActionUndone"}
    round_begun = PRESENTERS[history.table.game.id].round_begun

    found, round_now, moves = [], None, 0
    for step, events in enumerate(history.steps(), 1):
        is_move = "move" in events[0].data
        moves += is_move
        if step in notes or step in cases:
            marks = [mark for note in notes[step] for mark in marks_of(note)]
            scene = Scene.of(history.until(events[0].seq), ALL, names, marks=marks, prefix=f"m{step}")
            number, sentences = moves if is_move else None, narrate(events, scene)
            found.append(
                Moment(scene, round_now, number, sentences, step in undone, notes[step], cases[step])
            )
        # The move that ends a round belongs to it, not to the one that it opens.
        round_now = next(filter(None, map(round_begun, reversed(events))), round_now)
    return found
