"""A table's name. It is kept beside the chain, so it can be changed and erased."""

from msgspec.structs import replace

from events.refusal import N_
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Conflict
from service.model.stored_table import StoredTable
from service.model.validation import checked_title
from service.store.tables import Change


def table_name(typed: str) -> str:
    """A table need not have one."""
    return checked_title(typed) if typed.strip() else ""


def rename(ctx: Context, table_id: str, caller: Caller, typed: str) -> StoredTable:
    name, replaced = table_name(typed), ""

    def decide(stored: StoredTable) -> Change:
        nonlocal replaced
        caller.must_host(stored.roster)
        if stored.roster.placement:
            raise Conflict(N_("You cannot name a tournament table: it is named after its round and number."))
        replaced = stored.roster.name
        return Change(roster=replace(stored.roster, name=name))

    stored = ctx.store.change(table_id, decide)
    if replaced:
        ctx.beside.forget_soon()
    return stored
