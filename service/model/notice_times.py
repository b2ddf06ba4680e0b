"""When a table has something to tell those who have closed its page."""

from service.model.stored_table import StoredTable

BRIEFLY_MS = 30_000
LONG_CLOCK_SECONDS = 600
WARNING_PART = 5
"""A long clock's warning comes when a fifth of it is left."""


def is_among_people(stored: StoredTable) -> bool:
    """Whether anyone can be kept waiting at this table, or want to hear how it went."""
    return bool(stored.table.nonces) and stored.roster.kind == "game"


def awaited_people(stored: StoredTable) -> list[int]:
    table = stored.table
    if table.is_halted or not is_among_people(stored):
        return []
    return [seat for seat in table.waiting_for if not table.bots[seat]]


def turn_notice_at(stored: StoredTable, seat: int) -> int:
    asked = stored.history.events[stored.table.prompts[seat] - 1].at
    return max(asked, stored.table.restored_at or 0) + BRIEFLY_MS


def clock_notice_at(stored: StoredTable) -> int | None:
    deadline, seconds = stored.table.turn_deadline, stored.table.options.get("turn_seconds") or 0
    return deadline - seconds * 1000 // WARNING_PART if deadline and seconds >= LONG_CLOCK_SECONDS else None


def end_notice_at(stored: StoredTable) -> int | None:
    return stored.history.last.at if stored.table.has_ended and is_among_people(stored) else None


def first_notice(stored: StoredTable) -> int | None:
    """The job finds out whether anyone has asked for it, and when the next is due."""
    if stored.roster.requests:
        return stored.roster.requests[0].at
    times = (turn_notice_at(stored, seat) for seat in awaited_people(stored))
    return min(times, default=end_notice_at(stored))
