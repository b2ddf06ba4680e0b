"""What events say. A fact is an event's typed `data`; its class name is the event's `type`.

Class and field names are a stored format: add to them, never rename.
"""

from collections.abc import Iterable
from typing import ClassVar, Final, Literal

import msgspec

ALL: Final = "all"
Eyes = int | Literal["all"] | None
"""Who is looking: a seat, a spectator (None), or someone who may see everything."""


def sees(eyes: Eyes, owner: int) -> bool:
    return eyes in (owner, ALL)


def owners_seen(eyes: Eyes, seats: int) -> Iterable[int]:
    """Every owner whose secrets these eyes see."""
    if eyes == ALL:
        return range(seats)
    return (eyes,) if eyes is not None and 0 <= eyes < seats else ()


class Fact(msgspec.Struct, frozen=True, gc=False):
    opens_decision: ClassVar[bool] = False
    """A new turn or round of tokens: prompts change, the turn clock starts, and undo is closed."""
    by_chance: ClassVar[bool] = False
    """The outcome of a shuffle or a draw."""

    def shown_to(self, eyes: Eyes) -> tuple[str, ...]:
        """The fields that these eyes may see while the game runs. Any other reads as null."""
        return ()


class OpenFact(Fact, frozen=True):
    """A fact that happens in front of everyone."""

    def shown_to(self, eyes: Eyes) -> tuple[str, ...]:
        return self.__struct_fields__


class Result(msgspec.Struct, frozen=True, gc=False):
    scores: tuple[int, ...]
    winners: tuple[int, ...]


class GameEnded(OpenFact, frozen=True):
    result: Result


class HourglassTurned(OpenFact, frozen=True):
    turner: int
    on: int
    deadline: int
