"""One step of a history, as a dispute looks at it."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import attrgetter

from events.chain import Event
from events.table.facts import Timer
from events.table.history import History
from events.table.state import Table
from service.play.attestations import Refused
from service.slices import in_slices


@dataclass(frozen=True)
class Step:
    history: History
    """All of the game, also what came later."""
    number: int

    @classmethod
    def of(cls, history: History, seq: int) -> "Step":
        return cls(history, history.events[seq - 1].step)

    @classmethod
    def behind(cls, history: History, refused: Refused) -> "Step":
        """The step that overtook a refused move, or else the last one before its refusal."""
        last = cls.of(history, refused.seq)
        if refused.prompt in (None, last.after.prompt(refused.seat)):  # No step has closed it.
            return last
        earlier = (cls(history, number) for number in in_slices(range(last.number, 1, -1)))
        return next((step for step in earlier if step.overtook(refused)), last)

    @cached_property
    def events(self) -> Sequence[Event]:
        events, key = self.history.events, attrgetter("step")
        return events[bisect_left(events, self.number, key=key) : bisect_right(events, self.number, key=key)]

    @property
    def move(self) -> int:
        return self.history.move_number(self.first.seq)

    @property
    def first(self) -> Event:
        return self.events[0]

    @property
    def before(self) -> Table:
        return self.history.positions[max(self.number - 2, 0)]

    @property
    def after(self) -> Table:
        return self.history.positions[self.number - 1]

    @property
    def is_expiry(self) -> bool:
        return bool(self.first.data.get("command", {}).get("type") == "expire_hourglass")

    @property
    def ran_out(self) -> Timer | None:
        """The timer whose running out this step is."""
        return "hourglass" if self.is_expiry else "turn" if self.first.data.get("by") == "clock" else None

    @property
    def timer(self) -> Timer | None:
        """The timer that mattered most to this step's mover."""
        running = self.before.next_deadline if self.mover in self.before.waiting_for else None
        return self.ran_out or self.first.data.get("timer") or (running[1] if running else None)

    @property
    def deadline(self) -> int | None:
        return self.timer and deadline_of(self.before, self.timer)

    @property
    def mover(self) -> int | None:
        """The seat whose decision it was."""
        return self.before.waiting_for[0] if self.is_expiry else self.first.seat

    @property
    def reversal(self) -> Event | None:
        """The event that made up for this expiry."""
        reversing = {"type": "reverse_expiry", "seq": self.first.seq}
        later = self.history.events[self.first.seq :] if self.is_expiry else ()
        return next((event for event in later if event.data.get("command") == reversing), None)

    def answered_by(self, refused: Refused) -> bool:
        """Whether the move was meant for the decision that its seat had before this step."""
        return bool(self.before.prompts) and refused.prompt == self.before.prompt(refused.seat)

    def only_precedes(self, refusals: Sequence[Refused]) -> bool:
        """Whether the step is only the last before a move that the rules refused."""
        return bool(refusals) and not self.ran_out and not self.overtook(refusals[0])

    def overtook(self, refused: Refused) -> bool:
        """Whether this step closed the decision that the move was meant for, before it could be stored."""
        closed = self.answered_by(refused) and refused.prompt != self.after.prompt(refused.seat)
        return closed and self.first.seq <= refused.seq


def deadline_of(table: Table, timer: Timer) -> int | None:
    return table.hourglass_deadline if timer == "hourglass" else table.turn_deadline
