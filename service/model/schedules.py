"""When a table next has work for each queue. It follows from the table, and is stored with every change."""

from collections.abc import Callable
from dataclasses import dataclass

from events.people.roster import Roster
from service.model.bot_turns import next_move, next_search
from service.model.notice_times import first_notice
from service.model.stored_table import StoredTable


@dataclass(frozen=True)
class Schedule:
    due: Callable[[StoredTable], int | None] | None = None
    """In server time. Without it, whoever asks for the work schedules it, and the job takes it off again."""
    is_a_wait: bool = False
    """`due` gives the start of a wait, and the workers add its length. If it moves, the job reschedules."""


def _next_deadline(stored: StoredTable) -> int | None:
    earliest = stored.table.next_deadline
    return earliest[0] if earliest else None


def idle_since(stored: StoredTable) -> int | None:
    """A table is not idle while a turn clock runs: that ends in a move or a pause."""
    table = stored.table
    return (
        None
        if table.has_ended or table.turn_deadline
        else max(stored.history.last.at, stored.roster.people.seated_at)
    )


def first_wait(roster: Roster) -> int | None:
    """When the first wait for a device or a bot began. Its job works out when it ends."""
    if not (proposals := roster.people.proposals):
        return None
    waiting = (one.agreed_at for one in proposals.values() if one.kind in ("device", "bot"))
    return min(filter(None, waiting), default=None)


SCHEDULES = {
    "timers": Schedule(_next_deadline),
    "bots": Schedule(next_move),
    "thinking": Schedule(next_search),
    "analysis": Schedule(),
    "advice": Schedule(),
    "notices": Schedule(first_notice),
    "waits": Schedule(lambda stored: first_wait(stored.roster)),
    "idle": Schedule(idle_since, is_a_wait=True),
}
