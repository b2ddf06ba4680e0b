"""A position at which a reader stops, with what is said of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from typing import Literal

from events.bots.analysis import Judgement
from events.canonical import Json
from events.facts import ALL, Eyes
from events.table.history import History
from service.audit.disputes import Case
from viewer.audit import Evidence
from viewer.games import presenter_of
from viewer.games.narration import narrate
from viewer.games.scene import Mark, Scene
from viewer.render.language import _
from viewer.studio.notes import UNMARKED, author_of, marks_of
from viewer.studio.questions import Question
from viewer.studio.verdicts import Moves, Verdict


class Need(IntEnum):
    """How much a stop needs its board."""

    ALWAYS = 0
    IF_ROOM = 1
    TO_STEP = 2


@dataclass(frozen=True)
class TurningPoint:
    seat: int
    lost_chance: float
    why: str
    better: str


@dataclass(frozen=True)
class Stop:
    kind: Literal["move", "question", "answer", "variation", "final"]
    heading: str
    story: str
    need: Need = Need.ALWAYS
    notes: Sequence[Json] = ()
    cases: Sequence[tuple[Case, Evidence]] = ()
    turning_point: TurningPoint | None = None
    undone: bool = False
    variation: str = ""
    """The title of the one that it is in."""
    depth: int = 0
    author: Json = field(default_factory=dict)
    """Of the variation that it opens."""
    question: Question | None = None
    anchor: str = ""
    """What a note's link calls it."""


Shown = tuple[Stop, Scene]


def scene_of(history: History, names: Sequence[str], marks: Sequence[Mark] = (), eyes: Eyes = ALL) -> Scene:
    return Scene.of(history, eyes, names, marks=list(dict.fromkeys(marks)))


def move_stop(history: History, names: Sequence[str], notes: Sequence[Json]) -> Shown:
    """After the last step of `history`, with everything face up."""
    scene = scene_of(history, names, [mark for note in notes for mark in marks_of(note)])
    story = " ".join(narrate(scene.last_step, scene))
    signed = [note | {"author": author_of(note)} for note in notes]
    return Stop("move", _heading(history, scene), story, notes=signed), scene


def with_turning_point(shown: Shown, game: History, point: Judgement) -> Shown:
    (stop, scene), verdict = shown, Verdict.of(game, point)
    better = Moves.of(verdict.before, point.seat, verdict.better, scene.names, "advice")
    card = TurningPoint(point.seat, point.lost_chance, verdict.why(scene.names), better.phrase)
    return replace(stop, turning_point=card), replace(scene, marks=[*scene.marks, *better.marks])


def with_question(shown: Shown, history: History) -> Iterator[Shown]:
    """A note that is a question puts the position before the move first, as its player saw it."""
    stop, scene = shown
    if not (question := Question.about(history, stop.notes)):
        yield shown
        return
    story = _("It is %(name)s’s turn. You see only what they could see.", name=scene.names[question.seat])
    asking = [note | UNMARKED for note in question.asking]
    asked = Stop("question", stop.heading, story, notes=asking, question=question, anchor=stop.anchor)
    before = scene_of(question.before, scene.names, eyes=question.seat)
    yield replace(asked, variation=stop.variation, depth=stop.depth), before
    rest = [note | {"text": ""} if note["question"] else note for note in stop.notes]
    yield replace(stop, kind="answer", need=Need.IF_ROOM, notes=rest, anchor=""), scene


def _heading(history: History, scene: Scene) -> str:
    if not (number := history.move_number(history.last.seq)):
        return _("The start")
    earlier = reversed(history.events[: scene.last_step[0].seq - 1])
    if begun := next(filter(None, map(presenter_of(history.table.game).round_begun, earlier)), None):
        return _("Move %(number)s, in round %(round)s", number=number, round=begun)
    return _("Move %(number)s", number=number)
