"""A hook by which the caller can pause a long loop, since `events` has no clock."""

from collections.abc import Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Pace(Protocol):
    """Gives the same items, and may wait between them. `iter` never does."""

    def __call__(self, items: Iterable[T], /) -> Iterator[T]: ...
