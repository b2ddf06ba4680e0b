"""Puts seats and events into words: players' names, and move numbers as the pages count them."""

from collections.abc import Iterable, Sequence

from events.chain import Event
from events.record.report import Wording
from events.refusal import N_

MOVES_NAMED = 12


class Narrator:
    def __init__(self, events: Sequence[Event], names: Sequence[str | None]) -> None:
        self.events, self._names = events, names
        self.deal = next((event for event in events if event.type == "GameStarted"), None)

    def name(self, seat: int) -> str | Wording:
        name = self._names[seat] if seat < len(self._names) else None
        return name or Wording(N_("Player %(number)s"), number=seat + 1)

    def names(self, seats: Iterable[int]) -> Wording:
        return Wording.joined([*map(self.name, seats)], ", ")

    def number(self, seq: int) -> int:
        return max(self.events[seq - 1].step - self.deal.step, 0) if self.deal else 0

    def after(self, seq: int) -> Wording:
        if number := self.number(seq):
            return Wording(N_("after move %(number)s"), number=number)
        return Wording(N_("before the first move"))

    def moves(self, seqs: Iterable[int], later: int = 0) -> Wording:
        numbers = sorted({self.number(seq) + later for seq in seqs})
        if len(numbers) == 1:
            return Wording(N_("move %(number)s"), number=numbers[0])
        named = ", ".join(map(str, numbers[:MOVES_NAMED])) + ", ..." * (len(numbers) > MOVES_NAMED)
        return Wording(N_("moves %(numbers)s"), numbers=named)
