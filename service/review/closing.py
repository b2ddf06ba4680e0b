"""Closing a table to guests, and opening it again."""

from msgspec.structs import replace

from service.context import Context
from service.model.caller import Caller
from service.model.stored_table import StoredTable
from service.review.presentation import guest_ending_writes
from service.store.tables import Change


def close_to_guests(ctx: Context, table_id: str, caller: Caller, closed: bool) -> StoredTable:
    def decide(stored: StoredTable) -> Change:
        caller.must_host(stored.roster)
        writes = guest_ending_writes(ctx, table_id) if closed else []
        return Change(roster=replace(stored.roster, closed_to_guests=closed), writes=writes)

    return ctx.store.change(table_id, decide)
