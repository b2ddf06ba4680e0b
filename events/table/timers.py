"""What a deadline that has passed demands, before anything else may happen at the table."""

from typing import Final, Literal

from events.table.commands import ExpireHourglass, RestartTimer
from events.table.facts import Timer
from events.table.state import Table

OUTAGE_MS = 5000
"""A deadline found later than this was missed because the server was down, and nobody pays for that."""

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
