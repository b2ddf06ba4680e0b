"""Long work in a web process must let moves through."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")

SLICE_SECONDS = 0.004
# A sleep of 0 would let gevent run what is ready, but not look at its sockets.
PAUSE_SECONDS = 0.001


def in_slices(items: Iterable[T]) -> Iterator[T]:
    """The same items, with a pause whenever the work on them has lasted a slice."""
    ends = time.monotonic() + SLICE_SECONDS
    for item in items:
        yield item
        if time.monotonic() >= ends:
            time.sleep(PAUSE_SECONDS)
            ends = time.monotonic() + SLICE_SECONDS
