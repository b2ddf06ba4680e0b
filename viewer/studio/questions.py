"""A teacher's question: a note that is asked in the position before its move."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from events.canonical import Json
from events.chain import Event
from events.table.history import History


@dataclass(frozen=True)
class Question:
    before: History
    seat: int
    move: Json
    notes: Sequence[Json]
    """All that are on its move. Those that are questions are asked, and the rest come with the answer."""

    @classmethod
    def about(cls, after: History, notes: Sequence[Json]) -> "Question | None":
        """The question on the last step, if its notes ask one and it was a move."""
        first = step_of(after, after.last.seq)[0]
        if first.seat is None or "move" not in first.data or not any(note["question"] for note in notes):
            return None
        return cls(after.until(first.seq - 1), first.seat, first.data["move"], notes)

    @property
    def asking(self) -> list[Json]:
        return [note for note in self.notes if note["question"] and note["text"]]

    def right_moves(self) -> list[Json]:
        return [self.move]


def step_of(history: History, seq: int) -> Sequence[Event]:
    """The events of that event's step."""
    step, start = history.events[seq - 1].step, seq - 1
    while start and history.events[start - 1].step == step:
        start -= 1
    return history.events[start : history.until(seq).last.seq]


def seq_asked(history: History, seq: int) -> int:
    """The move that a question on this event is about. On the start, or on anything but a move, the next."""
    later = islice(history.events, step_of(history, seq)[0].seq - 1, None)
    return next((event.seq for event in later if "move" in event.data), seq)
