"""What a pause does to a table's timers. Who may ask for one, and end it, is in `events.people`."""

from msgspec.structs import replace

from events.table.facts import PauseReason
from events.table.state import Paused, Table
from events.table.timers import length_ms


def is_unattended(table: Table) -> bool:
    """Whether the turn clock has run out on an awaited seat before, and no person has done anything since."""
    return not table.pause_waits and not table.timed_out.isdisjoint(table.waiting_for)


def paused(table: Table, reason: PauseReason, now: int) -> Table:
    if table.pause:
        left = table.pause.turn_left_ms
    elif reason == "unattended":
        left = length_ms(table, "turn")
    else:
        left = None if table.turn_deadline is None else max(table.turn_deadline - now, 0)
    return replace(
        table, pause=Paused(reason, left), pause_waits=False, turn_deadline=None, hourglass_deadline=None
    )


def resumed(table: Table, now: int) -> Table:
    """An hourglass that was running when the table paused itself starts again from full."""
    table = replace(table, pause_waits=False, timing_out=frozenset(), timed_out=frozenset())
    if table.pause is None:
        return table
    left, hourglass = table.pause.turn_left_ms, table.game.hourglass
    sand = now + length_ms(table, "hourglass") if hourglass and hourglass.runs(table.state) else None
    turn = None if left is None else now + left
    return replace(table, pause=None, turn_deadline=turn, hourglass_deadline=sand, outages_until=now)


def attended(table: Table, now: int) -> Table:
    """A person has done something, which ends a pause that the table began by itself."""
    if table.pause and table.pause.reason == "unattended":
        return resumed(table, now)
    return replace(table, timing_out=frozenset(), timed_out=frozenset())
