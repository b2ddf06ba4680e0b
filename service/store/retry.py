"""Deciding again when a race is lost."""

from collections.abc import Callable
from typing import TypeVar

from events.errors import Unavailable
from events.refusal import N_

T = TypeVar("T")

ATTEMPTS = 100


def retry(attempt: Callable[[], T | None]) -> T:
    """The first true result. A false one means that what it was decided on has changed."""
    for _ in range(ATTEMPTS):
        if result := attempt():
            return result
    raise Unavailable(N_("The table is changing too fast to store that. Try again."))
