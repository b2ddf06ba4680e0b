"""A teacher's question: a note that is asked in the position before its move."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from events.canonical import Json
from events.chain import Event
from events.table.history import History
from viewer.render.language import _
from viewer.studio.thinking import choices
from viewer.studio.verdicts import GLYPHS

NEARLY, NEARLY_IN_POINTS = 0.015, 0.5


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
        first = _first_of_step(after, after.last.seq)
        if first.seat is None or "move" not in first.data or not any(note["question"] for note in notes):
            return None
        return cls(after.until(first.seq - 1), first.seat, first.data["move"], notes)

    @property
    def asking(self) -> list[Json]:
        return [note for note in self.notes if note["question"] and note["text"]]

    def right_moves(self) -> list[Json]:
        """Those nearly as good as its own move or, if a note marks that as bad, as the best."""
        every = choices(self.before, self.seat) if self.seat in self.before.table.waiting_for else ()
        if not (own := next((one for one in every if one.move == self.move), None)):
            return [self.move]
        is_bad = any(note["mark"] in GLYPHS.values() for note in self.notes) and own is not every[0]
        standard = every[0] if is_bad else own
        # Once a game is decided every move has the same chance, and only the points tell them apart.
        return [
            one.move
            for one in every
            if one.win >= standard.win + NEARLY
            or (one.win > standard.win - NEARLY and one.lead > standard.lead - NEARLY_IN_POINTS)
            if not (is_bad and one is own)
        ]


def verdict_on_answer(phrase: str, is_the_move: bool, is_right: bool) -> str:
    if not is_right:
        return _("“%(move)s” is not it. Try again.", move=phrase)
    if is_the_move:
        return _("Right! “%(move)s” is the move.", move=phrase)
    return _("Right! “%(move)s” is not the move that was played, but it is a good one.", move=phrase)


def _first_of_step(history: History, seq: int) -> Event:
    step = history.events[seq - 1].step
    return history.events[bisect_left(history.events, step, key=lambda event: event.step)]


def seq_asked(history: History, seq: int) -> int:
    """The move that a question on this event is about. On the start, or on anything but a move, the next."""
    later = range(_first_of_step(history, seq).seq, history.last.seq + 1)
    return next((each for each in later if "move" in history.events[each - 1].data), seq)
