"""When a table has something to tell those who have closed its page."""

from service.model.calls import awaited_people, calls_other_than_moves, is_ordinary_game, prompted_at
from service.model.stored_table import StoredTable

BRIEFLY_MS = 30_000
LONG_CLOCK_SECONDS = 600
WARNING_PART = 5
"""A long clock's warning comes when a fifth of it is left."""


def clock_notice_at(stored: StoredTable) -> int | None:
    deadline, seconds = stored.table.turn_deadline, stored.table.options.get("turn_seconds") or 0
    return deadline - seconds * 1000 // WARNING_PART if deadline and seconds >= LONG_CLOCK_SECONDS else None


def end_notice_at(stored: StoredTable) -> int | None:
    return stored.history.last.at if stored.table.has_ended and is_ordinary_game(stored) else None


def first_notice(stored: StoredTable) -> int | None:
    """When the first notice could be due. The job finds out who has subscribed, and when the next is due."""
    if stored.roster.requests:
        return stored.roster.requests[0].at
    asked = [prompted_at(stored, seat) for seat in awaited_people(stored)]
    asked += (call.since for call in calls_other_than_moves(stored))
    times = [since + BRIEFLY_MS for since in asked]
    return min(filter(None, [*times, end_notice_at(stored)]), default=None)
