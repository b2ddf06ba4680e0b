"""Which command is due when a deadline has passed, and how much an outage extends a timer."""

from collections.abc import Iterable, Iterator
from typing import Final, Literal

from events.table.commands import ExpireHourglass, GiveTimeBack, RestartTimer
from events.table.facts import Timer
from events.table.state import Table

OUTAGE_MS = 5000
"""A deadline found later than this was missed because the server was down, so its timer starts again."""

CLOCK_MOVES: Final = "clock"


def overdue(table: Table, now: int) -> ExpireHourglass | RestartTimer | Literal["clock"] | None:
    """The command that is due, or CLOCK_MOVES when a decision must be made for a waiting seat."""
    earliest = table.next_deadline
    if earliest is None or now < earliest[0]:
        return None
    deadline, timer = earliest
    if now - deadline > OUTAGE_MS:
        return RestartTimer(timer)
    return ExpireHourglass() if timer == "hourglass" else CLOCK_MOVES


def length_ms(table: Table, timer: Timer) -> int:
    seconds: int = table.options[f"{timer}_seconds"]
    return seconds * 1000


def first_began(table: Table) -> int:
    """When the oldest running timer would have started, had it run without a break."""
    return min(deadline - length_ms(table, timer) for timer, deadline in _running(table))


def extended(table: Table, timer: Timer, deadline: int, since: int, until: int) -> int:
    """The deadline, once the part of an outage that fell after the timer's start is left out."""
    return deadline + max(until - max(since, deadline - length_ms(table, timer)), 0)


def can_give_back(table: Table, since: int, until: int, now: int) -> bool:
    """An outage counts once, and only if it began before a timer ran out and took time from one."""
    running = [(old, extended(table, timer, old, since, until)) for timer, old in _running(table)]
    return (
        table.outages_until <= since < until <= now
        and all(since < old and now < new for old, new in running)
        and any(new > old for old, new in running)
    )


def time_owed(table: Table, outages: Iterable[tuple[int, int]], last_at: int) -> GiveTimeBack | None:
    """The command for the first outage that took time from a timer. `last_at` is the last event's time."""
    for since, until in outages:
        since = max(since, table.outages_until)
        if can_give_back(table, since, until, max(until, last_at)):
            return GiveTimeBack(since, until)
    return None


def _running(table: Table) -> Iterator[tuple[Timer, int]]:
    if table.hourglass_deadline is not None:
        yield "hourglass", table.hourglass_deadline
    if table.turn_deadline is not None:
        yield "turn", table.turn_deadline
