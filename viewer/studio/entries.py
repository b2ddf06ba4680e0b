"""A game's steps in words, for the move list."""

import threading
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby

import msgspec
from cachetools import TTLCache, cached

from events.facts import Eyes
from events.table.history import History
from service.slices import in_slices
from viewer.games import presenter_of
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.render.language import language
from viewer.studio.review import Landmark

CACHED_STEPS = 30_000


class Entry(msgspec.Struct, frozen=True, gc=False):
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
    remarks: Sequence[Landmark] = ()


def entries(history: History, eyes: Eyes, names: Sequence[str], remarks: Sequence[Landmark]) -> list[Entry]:
    deal = history.deal
    listed, remarks_on = list(_whole_game(history, eyes, tuple(names))), defaultdict(list)
    for remark in remarks:
        if not remark.line and 1 <= remark.seq <= history.last.seq:
            remarks_on[max(history.events[remark.seq - 1].step - deal.step, 0)].append(remark)
    for number, here in remarks_on.items():
        listed[number] = msgspec.structs.replace(listed[number], remarks=here)
    return listed


@cached(
    TTLCache(CACHED_STEPS, 600, getsizeof=len),
    key=lambda history, *how: (history.last.hash, *how, language.get()),
    condition=threading.Condition(),
)
def _whole_game(history: History, eyes: Eyes, names: tuple[str, ...]) -> tuple[Entry, ...]:
    return tuple(in_slices(told(history, history.deal.seq - 1, eyes, names)))


def told(history: History, after: int, eyes: Eyes, names: Sequence[str]) -> Iterator[Entry]:
    """The steps after that event."""
    presenter, deal = presenter_of(history.table.game), history.deal.step
    undone = history.undone_steps()
    # The end turns every secret up, so the earlier moves are told as they were known just before it.
    last = earlier = Scene.of(history, eyes, names)
    if history.table.has_ended:
        earlier = Scene.of(history.until(last.last_step[0].seq - 1), eyes, names)
    round_now = None
    for step, stored in groupby(history.events[after:], key=lambda event: event.step):
        scene = last if step == history.last.step else earlier
        events = [scene.log[event.seq - 1] for event in stored]
        # A move that was made by the clock opens with a sentence that says so.
        text = " ".join(narrate(events, scene)[: 2 if events[0].data.get("by") == "clock" else 1])
        marks = tuple(Landmark(event.seq, *mark) for event in events if (mark := presenter.landmark(event)))
        yield Entry(step - deal, events[-1].seq, events[0].seat, text, round_now, step in undone, marks)
        round_now = next(filter(None, map(presenter.round_begun, reversed(events))), round_now)
