"""What a game must supply for bots to play it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, TypeVar

from events.canonical import Json
from events.chain import Event

State = TypeVar("State")


class Brain(Protocol[State]):
    blind_spot: float
    """In points, how far an estimate may be off however many futures are played."""
    putting_off: frozenset[str]
    """The types of move that only put a decision off."""
    instinct_needs_log: bool
    """If not, the easy bot skips the log, which takes longer to read than the move takes to choose."""

    def imagine(self, view: Json, log: Sequence[Event]) -> Callable[[Random], State]:
        """Deals positions that fit what this seat has seen. Whatever the log leaves out is guessed."""

    def instinct(self, state: State, seat: int, dice: Random) -> Json:
        """A sensible move, in microseconds. It is the easy bot, and every player of an imagined future."""

    def shortlist(self, state: State, seat: int, dice: Random) -> list[tuple[float, Json]]:
        """The moves that deserve a search, each with a first guess at its worth in points."""

    def far_enough(self, start: State, state: State, seat: int) -> bool:
        """Whether a future that began at `start` should stop here and be evaluated."""

    def evaluate(self, state: State, seat: int) -> float:
        """How good the position is for this seat, in points. Only differences mean anything."""

    def standing(self, state: State) -> tuple[float, ...]:
        """Each seat's points so far, with what is likely to come of what it holds."""
