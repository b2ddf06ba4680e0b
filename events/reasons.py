"""Why one line of play is worse than another. Each game's `reasons.py` says only what is true of the two."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any, Generic, TypeVar

import msgspec

from events.canonical import Json
from events.chance import Chance
from events.facts import Fact
from events.game import Draft

State = TypeVar("State")
SomeFact = TypeVar("SomeFact", bound=Fact)
Reply = Callable[[Any, int], Json]
"""(position, seat): the move that this seat is expected to make."""

MOST_REASONS = 2
_NO_SEED = Chance("", ())


class Reason(msgspec.Struct, frozen=True):
    kind: str
    details: Json
    is_sure: bool = True
    """False if it depends on moves that are only expected."""


class Line(Generic[State]):
    """Moves from a position, and all that they bring about. No reason rests on what is drawn in it."""

    def __init__(self, decide: Callable[..., Draft[State]], before: State, seat: int, moves: Sequence[Json]):
        self._decide = decide
        self.after = before
        self.facts: list[Fact] = []
        for move in moves:
            self.play(seat, move)

    def play(self, seat: int, move: Json) -> None:
        draft = self._decide(self.after, seat, move, 0, _NO_SEED)
        self.after = draft.state
        self.facts += draft.facts

    def all(self, kind: type[SomeFact]) -> Iterator[SomeFact]:
        return (fact for fact in self.facts if isinstance(fact, kind))

    def first(self, kind: type[SomeFact]) -> SomeFact | None:
        return next(self.all(kind), None)


def foremost(found: Iterable[Reason | None]) -> list[Reason]:
    return [reason for reason in found if reason][:MOST_REASONS]
