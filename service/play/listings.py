"""The tables on someone's front page, and whether a table is listed for all to see."""

from collections.abc import Iterable
from math import inf

from events.people.caller import Caller
from service.context import Context
from service.model.stored_table import StoredTable
from service.play.idleness import is_dormant
from service.store import keys
from service.store.holdings import current_tables, unsettled_tables


def own_tables(ctx: Context, caller: Caller, ended: bool, most: int) -> list[StoredTable]:
    """Those that wait on the caller first, soonest deadline first. Then the most recently played.

    Of those that have not ended, none that waits is left out, however many there are.
    """

    def order(stored: StoredTable) -> tuple[bool, float, int]:
        is_awaited, deadline = waits_for(ctx, stored, caller) is not None, stored.table.next_deadline
        return not is_awaited, deadline[0] if is_awaited and deadline else inf, -stored.history.last.at

    if ended:
        indexes = [keys.tables_of(token_hash, ended) for token_hash in caller.token_hashes]
        return sorted(_newest(ctx, indexes, most), key=order)[:most]
    tables = [one for one in unsettled_tables(ctx.store, caller.token_hashes) if not one.table.has_ended]
    awaited = sum(waits_for(ctx, stored, caller) is not None for stored in tables)
    return sorted(tables, key=order)[: max(most, awaited)]


def open_tables(ctx: Context, most: int) -> list[StoredTable]:
    return _newest(ctx, [keys.OPEN_TABLES], most)


def watchable_tables(ctx: Context, most: int) -> list[StoredTable]:
    return [stored for stored in _newest(ctx, [keys.WATCHABLE_TABLES], most) if not is_dormant(ctx, stored)]


def waits_for(ctx: Context, stored: StoredTable, caller: Caller) -> int | None:
    """The awaited seat, for a list. A table that is paused or dormant asks nothing of anyone."""
    return None if stored.table.is_halted or is_dormant(ctx, stored) else awaited_seat(stored, caller)


def awaited_seat(stored: StoredTable, caller: Caller) -> int | None:
    """The first of the caller's seats that the table is waiting for."""
    table, roster = stored.table, stored.roster
    for seat in caller.held_seats(roster):
        unready = table.status == "open" and roster.players[seat].nonce is None
        if unready or (seat in table.waiting_for and not table.bots[seat]):
            return seat
    return None


def _newest(ctx: Context, indexes: Iterable[str], most: int) -> list[StoredTable]:
    found = (table_id for index in indexes for table_id in ctx.side_store.ranked(index).newest(most))
    return current_tables(ctx.store, [*dict.fromkeys(found)])
