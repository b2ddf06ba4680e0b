"""What the engine makes of one position, worked out while a page waits. Moves at live tables go first."""

import threading
from collections.abc import Sequence
from itertools import repeat

from cachetools import TTLCache, cached
from flask import request

from events.bots.analysis import Candidate, candidates
from events.canonical import Json
from events.table.history import History
from service.http import rates
from service.http.clients import network_of
from service.http.context import current
from service.slices import in_slices

CACHED_MOVES = 20_000


@cached(
    TTLCache(CACHED_MOVES, 1800, getsizeof=len),
    key=lambda history, seat: (history.last.hash, seat),
    condition=threading.Condition(),
)
def choices(history: History, seat: int) -> Sequence[Candidate]:
    """Every move of a seat that is waited for, best first. Only a new position counts against a limit."""
    if current().settings.rate_limits and request.remote_addr:
        rates.spend(current(), rates.ADVICE, network_of(request.remote_addr))
    thinking = in_slices(repeat(True))
    return candidates(history, seat, lambda: next(thinking))


def choice_of(history: History, seat: int, move: Json) -> Candidate | None:
    """None for what the engine does not judge: turning the hourglass, and letting it run out."""
    if seat not in history.table.waiting_for:
        return None
    return next((choice for choice in choices(history, seat) if choice.move == move), None)
