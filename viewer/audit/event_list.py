"""The audit's list of events, a page at a time."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from events.table.history import History
from service.audit.disputes.step import Step
from service.slices import in_slices
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.render.language import _

STEPS_A_PAGE = 100
SHORTEST_HASH = 8


@dataclass(frozen=True)
class Entry:
    """One step of the log."""

    move: int
    first: int
    last: int
    at: int
    seat: int | None
    sentences: list[str]
    events: list[tuple[int, str, str, str]]
    """Each one's seq, type, data and hash."""


@dataclass(frozen=True)
class Page:
    entries: list[Entry]
    number: int
    last: int


def page_of(history: History, scene: Scene, search: str, number: int) -> Page:
    """It searches what the scene's reader sees, so what matches tells no secret."""
    words = search.lower().split()
    steps = _found(history, scene, words) if words else range(1, len(history.positions) + 1)
    last = max(1, -(-len(steps) // STEPS_A_PAGE))
    number = min(max(number, 1), last)
    shown = steps[(number - 1) * STEPS_A_PAGE : number * STEPS_A_PAGE]
    return Page([_entry(Step(history, step), scene) for step in in_slices(shown)], number, last)


def _found(history: History, scene: Scene, words: list[str]) -> Sequence[int]:
    phrase, steps = " ".join(words), (Step(history, n + 1) for n in in_slices(range(len(history.positions))))
    if (digits := phrase.removeprefix("#")).isascii() and digits.isdecimal():
        return [event.step for event in history.events[max(int(digits), 1) - 1 : int(digits)]]
    if (
        words[-1].isascii()
        and words[-1].isdecimal()
        and phrase == _("Move %(number)s", number=words[-1]).lower()
    ):
        return [step.number for step in steps if step.move == int(words[-1])]
    with_phrase, with_words = [], []
    for step in steps:
        entry = _entry(step, scene)
        text = " ".join(_texts(entry)).lower()
        if phrase in text:
            with_phrase.append(step.number)
        if all(word in text or _starts_a_hash(word, entry) for word in words):
            with_words.append(step.number)
    # "Ann bids" means those lines, not every one in which both words occur.
    return with_phrase or with_words


def _texts(entry: Entry) -> Iterator[str]:
    yield from entry.sentences
    yield from (f"{type} {data}" for _seq, type, data, _hash in entry.events)


def _starts_a_hash(word: str, entry: Entry) -> bool:
    return len(word) >= SHORTEST_HASH and any(event[-1].startswith(word) for event in entry.events)


def _entry(step: Step, scene: Scene) -> Entry:
    first, last = step.first.seq, step.events[-1].seq
    events = scene.log[first - 1 : last]
    raw = [(one.seq, one.type, json.dumps(one.data, ensure_ascii=False), one.hash) for one in events]
    return Entry(step.move, first, last, events[0].at, events[0].seat, narrate(events, scene), raw)
