"""Pausing a table. The rules are in `events.people.pausing`."""

from events.people import pausing
from events.people.caller import Caller
from service.context import Context
from service.model.stored_table import StoredTable
from service.play import commands, people


def set_paused(ctx: Context, table_id: str, caller: Caller, paused: bool) -> StoredTable:
    """Asks for a pause, or to resume."""
    if paused:  # A pause keeps the time that is left, so time lost to an outage is given back first.
        commands.apply_deadlines(ctx, table_id)
    return people.act(ctx, table_id, caller, pausing.ask if paused else pausing.go_on)
