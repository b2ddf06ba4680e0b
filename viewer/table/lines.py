"""The log and the chat, in parts that stay as they are while lines are added."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from operator import attrgetter

from jinja2.runtime import Macro
from markupsafe import Markup

from service.play import chat
from service.slices import in_slices
from viewer.games.narration import Line, narrate
from viewer.games.scene import Scene
from viewer.render.regions import kept, region, remembered
from viewer.table import remarks
from viewer.table.tab import Tab

LOG_LINES = 30
"""A page begins with at least so many, and keeps them as more come."""
STEPS_A_PART = 16
LIVE_PARTS = 25
PARTS_A_PAGE = 8
CHAT_LINES = 100


@dataclass(frozen=True)
class ChatPart:
    id: str
    key: str
    lines: list[chat.Line]


def chat_parts(lines: Sequence[chat.Line]) -> list[ChatPart]:
    """Cut at some of the random ids, so that a line which comes or goes changes only its own part."""
    parts: list[list[chat.Line]] = []
    for line in lines:
        if not parts or line.id[0] in "abcd":
            parts.append([])
        parts[-1].append(line)
    return [ChatPart(f"chat-{part[0].id}", "".join(line.id for line in part), part) for part in parts]


class LogParts:
    """The steps are numbered from 1, and the parts from 0. `key` stands for who reads them."""

    def __init__(self, tab: Tab, scene: Scene, undone: frozenset[int], key: object) -> None:
        self._tab, self._scene, self._undone, self._key = tab, scene, undone, key
        self._events = tab.stored.history.events
        self._steps = len(tab.stored.history.positions)
        self._remarks = remarks.by_step(tab.stored)
        self._lines: dict[int, Line] = {}
        self.newest = (self._steps - 1) // STEPS_A_PART

    @property
    def latest(self) -> list[str]:
        """The newest line's sentences."""
        if said := self._remarks.get(self._steps):
            return [remarks.sentence(self._tab.stored.roster, said[0])]
        return next(filter(None, (self._told(step).sentences for step in range(self._steps, 0, -1))))

    def undone_before(self, part: int) -> list[int]:
        return sorted(step for step in self._undone if step <= part * STEPS_A_PART)

    def drawn(self, newest: int, oldest: int, line: Macro) -> Markup:
        parts = []
        if newest == self.newest:
            parts.append(region(self._part, newest, line))
        finished = range(min(newest, self.newest - 1), oldest - 1, -1)
        draw = partial(self._finished, finished, line)
        parts.append(remembered("log", finished, self._key, self._undone, caller=draw))
        return Markup("".join(parts))

    def _finished(self, parts: range, line: Macro) -> str:
        drawn = []
        for part in in_slices(parts):
            undone = sorted(self._undone.intersection(self._steps_of(part)))
            drawn.append(kept(f"lines-{part}", self._key, undone, caller=partial(self._part, part, line)))
        return "".join(drawn)

    def _steps_of(self, part: int) -> range:
        return range(min((part + 1) * STEPS_A_PART, self._steps), part * STEPS_A_PART, -1)

    def _part(self, part: int, line: Macro) -> str:
        lines: list[str] = []
        for step in self._steps_of(part):
            for remark in self._remarks.get(step, ()):
                lines.append(remarks.line(self._tab.stored.roster, remark))
            draw = partial(self._line, step, line)
            lines.append(kept(f"step-{step}", self._key, step in self._undone, caller=draw))
        return f'<ol class="lines" id="lines-{part}">{"".join(lines)}</ol>'

    def _line(self, step: int, line: Macro) -> str:
        told = self._told(step)
        return line(self._tab, told) if told.sentences else ""

    def _told(self, step: int) -> Line:
        if step not in self._lines:
            start, end = (
                bisect_left(self._events, each, key=attrgetter("step")) for each in (step, step + 1)
            )
            events = self._scene.log[start:end]
            self._lines[step] = Line(events, narrate(events, self._scene), step in self._undone)
        return self._lines[step]


def oldest_live_part(steps: int, asked: int | None) -> int:
    """Where a tab's log begins: where it did when the page was loaded, unless that is too far back by now."""
    usual = max(steps - LOG_LINES, 0) // STEPS_A_PART
    return usual if asked is None else max(min(asked, usual), usual - LIVE_PARTS)
