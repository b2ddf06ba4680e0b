"""A check of a long log lets its caller pause it, and so needs no clock of its own."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Pace(Protocol):
    """Gives the same items, and may wait between them. `iter` never does."""

    def __call__(self, items: Iterable[T], /) -> Iterator[T]: ...
