"""A deadline that has passed: which moves are still in time for it, and when it may be applied."""

import secrets
import time
from dataclasses import dataclass

from events.bots import choose
from events.table.commands import Command, Move, RestartTimer
from events.table.history import History
from events.table.timers import CLOCK_MOVES, OUTAGE_MS, length_ms, overdue
from events.table.view import Log, view
from service.context import Context
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.indexes import wake_writes
from service.store.kinds import Named
from service.store.tables import Change
from service.store.writes import Write

WAIT_MS = 80
"""For the web processes, at one try. A request tries again, and a worker goes on to other tables."""
PUT_OFF_MS = 150


@dataclass(frozen=True)
class Passed:
    deadline: int
    began: int
    closes: int
    """The deadline, or later if the timer was dated from before its step was stored."""

    def date_for(self, stored: StoredTable, arrived: int, now: int) -> int | None:
        """The time to give a move that came in time. None if it did not, or the timer has to start again."""
        at = max(min(arrived, self.deadline - 1), stored.history.last.at)
        in_time = arrived < self.closes and at < self.deadline
        return at if in_time and now - self.deadline <= OUTAGE_MS else None


def now_at(ctx: Context, stored: StoredTable) -> int:
    return max(ctx.clock.now(), stored.history.last.at)


def passed(ctx: Context, stored: StoredTable, now: int) -> Passed | None:
    earliest = stored.table.next_deadline
    if earliest is None or now < earliest[0]:
        return None
    deadline, timer = earliest
    began = deadline - length_ms(stored.table, timer)
    return Passed(deadline, began, deadline + (_grace(ctx, stored).get(began) or 0))


def grace_write(ctx: Context, stored: StoredTable, at: int, now: int) -> Write:
    """For a step that is dated `at`: whoever is timed next must not pay for the delay either."""
    return _grace(ctx, stored).put(at, now - at)


def apply(ctx: Context, stored: StoredTable, missed: Passed) -> bool:
    """Does what the deadline demands, or loses a race to. False if a punctual move may still be on its way.

    If that stays in doubt, the deadline ends up as an outage's, and the timer starts again.
    """
    if not isinstance(overdue(stored.table, now_at(ctx, stored)), RestartTimer):
        early_ms = missed.closes - now_at(ctx, stored)
        if early_ms > 0:
            time.sleep(min(early_ms, WAIT_MS) / 1000)
        if early_ms > WAIT_MS:
            return False
        if not ctx.roll_call.is_clear(stored.id, missed.began, missed.closes, WAIT_MS / 1000):
            return False
    now = now_at(ctx, stored)
    if due := _due_command(stored.history, now):
        ctx.store.commit(stored, Change(stored.history.step(due, now)))
    return True


def put_off(ctx: Context, stored: StoredTable, missed: Passed) -> bool:
    """Has the timers' job come back to it, unless the table has changed."""
    again = max(ctx.clock.now() + PUT_OFF_MS, min(missed.closes, missed.deadline + OUTAGE_MS))
    return ctx.store.write_if_unchanged(stored, wake_writes("timers", stored.id, again))


def _grace(ctx: Context, stored: StoredTable) -> Named[int]:
    return ctx.beside.named(keys.grace(stored.id), int)


def _due_command(history: History, now: int) -> Command | None:
    due = overdue(history.table, now)
    if due != CLOCK_MOVES:
        return due
    seat = history.table.waiting_for[0]
    move = choose("easy", view(history, seat), Log(history, seat), secrets.SystemRandom(), lambda: False)
    return Move(seat, move, by="clock")
