"""Deadlines: which moves are still in time for one, when it may be applied, and what an outage adds."""

import secrets
import time
from dataclasses import dataclass

from events.bots import choose
from events.table.commands import Command, Move, Pause, RestartTimer
from events.table.pausing import is_unattended
from events.table.timers import CLOCK_MOVES, OUTAGE_MS, first_began, length_ms, overdue, time_owed
from events.table.view import Log, view
from service.context import Context
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.indexes import wake_writes
from service.store.kinds import Named
from service.store.tables import Change
from service.store.writes import Write

WAIT_MS = 80
"""How long one try waits for the roll call. A request tries again, and a worker goes on to other tables."""
POSTPONE_MS = 150


@dataclass(frozen=True)
class PassedDeadline:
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


def passed(ctx: Context, stored: StoredTable, now: int) -> PassedDeadline | None:
    earliest = stored.table.next_deadline
    if earliest is None or now < earliest[0]:
        return None
    deadline, timer = earliest
    began = deadline - length_ms(stored.table, timer)
    return PassedDeadline(deadline, began, deadline + (_grace(ctx, stored).get(began) or 0))


def grace_write(ctx: Context, stored: StoredTable, at: int, now: int) -> Write:
    """Stores by how much a step was backdated to `at`, so that the timer it starts closes that much later."""
    return _grace(ctx, stored).put(at, now - at)


def apply(ctx: Context, stored: StoredTable, missed: PassedDeadline) -> bool:
    """Applies the deadline, unless another process does so first. False if a punctual move may still come.

    If that stays in doubt, it counts as an outage, and the timer starts again.
    """
    if not isinstance(overdue(stored.table, now_at(ctx, stored)), RestartTimer):
        if give_time_back(ctx, stored):
            return True
        early_ms = missed.closes - now_at(ctx, stored)
        if early_ms > 0:
            time.sleep(min(early_ms, WAIT_MS) / 1000)
        if early_ms > WAIT_MS:
            return False
        if not ctx.roll_call.is_clear(stored.id, missed.began, missed.closes, WAIT_MS / 1000):
            return False
        # A web process stores its outage before it answers the roll call.
        if give_time_back(ctx, stored):
            return True
    now = now_at(ctx, stored)
    if due := _due_command(stored, now):
        ctx.store.commit(stored, Change(stored.history.step(due, now)))
    return True


def give_time_back(ctx: Context, stored: StoredTable) -> bool:
    """Whether an outage had taken time from a timer. If so, load the table again: a race may be lost."""
    table, history = stored.table, stored.history
    if table.next_deadline is None:
        return False
    outages = ctx.outages.between(max(first_began(table), table.outages_until), now_at(ctx, stored))
    if owed := time_owed(table, outages, history.last.at):
        # Dated at the outage's end, so that a move which has waited since then can still be in time.
        ctx.store.commit(stored, Change(history.step(owed, owed.until)))
    return owed is not None


def postpone(ctx: Context, stored: StoredTable, missed: PassedDeadline) -> bool:
    """Has the timers' job come back to it, unless the table has changed."""
    again = max(ctx.clock.now() + POSTPONE_MS, min(missed.closes, missed.deadline + OUTAGE_MS))
    return ctx.store.write_if_unchanged(stored, wake_writes("timers", stored.id, again))


def _grace(ctx: Context, stored: StoredTable) -> Named[int]:
    return ctx.side_store.named(keys.grace(stored.id), int)


def _due_command(stored: StoredTable, now: int) -> Command | None:
    history = stored.history
    due = overdue(history.table, now)
    if due != CLOCK_MOVES:
        return due
    # A tournament's other tables are waiting, so there the clock plays on.
    if is_unattended(history.table) and not stored.roster.placement:
        return Pause("unattended")
    seat = history.table.waiting_for[0]
    move = choose("easy", view(history, seat), Log(history, seat), secrets.SystemRandom(), lambda: False)
    return Move(seat, move, by="clock")
