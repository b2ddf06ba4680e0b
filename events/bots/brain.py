"""What a game must supply for bots to play it."""

from collections.abc import Callable, Collection, Sequence
from random import Random
from typing import TYPE_CHECKING, Protocol, TypeVar

import msgspec

from events.canonical import Json
from events.chain import Event
from events.game import Game

if TYPE_CHECKING:
    from events.bots.evaluator import Evaluator

State = TypeVar("State")


class Candidate(msgspec.Struct, frozen=True, gc=False):
    """A move, and what its seat can expect after it, by what that seat knows."""

    move: Json
    win: float
    score: float
    """The seat's final points."""
    lead: float
    """How many more that is than the average rival's."""
    line: tuple[Json, ...]
    """The move, and the best way found to finish the turn."""


class Brain(Protocol[State]):
    instinct_needs_log: bool
    """If not, the easy bot skips the log, which takes longer to read than the move takes to choose."""

    def imagine(self, view: Json, log: Sequence[Event]) -> Callable[[Random], State]:
        """Deals positions that fit what this seat has seen. Whatever the log leaves out is guessed."""

    def gentle(self, state: State, seat: int, dice: Random) -> Json:
        """A move such as a young child makes: it has a purpose, but no plan."""

    def instinct(self, state: State, seat: int, dice: Random) -> Json:
        """A sensible move by rules of thumb, in microseconds. It is the easy bot."""

    def evaluator(self, game: Game[State], resigned: Collection[int]) -> "Evaluator[State]":
        """The trained network, playing by this edition of the rules. The first call loads NumPy."""
