"""What a game must supply for bots to play it."""

from collections.abc import Callable, Sequence
from random import Random
from typing import Protocol, TypeVar

from events.canonical import Json
from events.chain import Event

State = TypeVar("State")


class Brain(Protocol[State]):
    def imagine(self, view: Json, log: Sequence[Event]) -> Callable[[Random], State]: ...
    def instinct(self, state: State, seat: int, dice: Random) -> Json: ...
    def standing(self, state: State) -> tuple[float, ...]: ...
