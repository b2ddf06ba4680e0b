"""The whole game at a glance: the move list, the timeline and the chart. No position changes them."""

import hashlib
import threading
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from cachetools import TTLCache, cached
from flask import get_template_attribute, request
from markupsafe import Markup

from events.facts import Eyes
from events.table.history import History
from viewer.games import PRESENTERS
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.render.language import language
from viewer.studio import extensions
from viewer.studio.chart import chart_of
from viewer.studio.review import Landmark, Review, deal_seq


@dataclass(frozen=True)
class Entry:
    """One step in the move list."""

    number: int
    at: int
    seat: int | None
    text: str
    round: int | None
    """The round in which it was made. None is the set-up."""
    undone: bool
    happenings: Sequence[Landmark]
    """The game's own landmarks."""
    remarks: Sequence[Landmark]


@dataclass(frozen=True)
class Outline:
    review: Review
    remarks: tuple[Landmark, ...]

    @classmethod
    def of(cls, review: Review) -> "Outline":
        return cls(review, tuple(landmark for find in extensions.LANDMARKS for landmark in find(review)))

    @cached_property
    def version(self) -> str:
        """Follows from all that is drawn, so people share a cached outline only if theirs are the same."""
        stored = self.review.stored
        game = stored.id, stored.history.last.hash, stored.roster.names
        seen = self.review.eyes, self.remarks, language.get(), request.script_root
        return hashlib.sha256(repr((game, seen)).encode()).hexdigest()[:32]

    def drawn(self) -> dict[str, Markup]:
        return _drawn(self)


@cached(TTLCache(32, 300), key=lambda outline: outline.version, lock=threading.Lock())
def _drawn(outline: Outline) -> dict[str, Markup]:
    review = outline.review
    history, names = review.stored.history, review.stored.roster.names
    listed = entries(history, review.eyes, names, outline.remarks)
    rounds = [list(group) for _, group in groupby(listed, key=lambda entry: entry.round)]
    chart = chart_of(history)
    return {
        part: get_template_attribute(f"studio/{part}.html", part)(review, rounds, chart)
        for part in ("moves", "timeline", "chart")
    }


def entries(history: History, eyes: Eyes, names: Sequence[str], remarks: Sequence[Landmark]) -> list[Entry]:
    presenter, steps = PRESENTERS[history.table.game.id], history.steps()
    deal = history.events[deal_seq(history) - 1].step
    remarks_on = defaultdict(list)
    for remark in remarks:
        if 1 <= remark.seq <= history.last.seq:
            remarks_on[max(history.events[remark.seq - 1].step, deal)].append(remark)
    undone = {event.data["step"] for event in history.events if event.type == "ActionUndone"}

    # The end turns every secret up, so the earlier moves are told as they were known just before it.
    last = Scene.of(history, eyes, names)
    earlier = Scene.of(history.until(steps[-1][0].seq - 1), eyes, names) if history.table.has_ended else last
    listed, round_now = [], None
    for number, step in enumerate(steps[deal - 1 :]):
        scene = last if step is steps[-1] else earlier
        events, first = list(scene.log[step[0].seq - 1 : step[-1].seq]), step[0]
        told = narrate(events, scene)
        # A move that was made by the clock opens with a sentence that says so.
        text = " ".join(told[: 2 if first.data.get("by") == "clock" else 1])
        happenings = [Landmark(event.seq, *mark) for event in events if (mark := presenter.landmark(event))]
        listed.append(
            Entry(
                number,
                step[-1].seq,
                first.seat,
                text,
                round_now,
                first.step in undone,
                happenings,
                remarks_on[first.step],
            )
        )
        round_now = next(filter(None, map(presenter.round_begun, reversed(events))), round_now)
    return listed
