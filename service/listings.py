"""The tables on someone's front page, and whether a table is listed for all to see."""

from collections.abc import Iterable
from contextlib import suppress

from msgspec.structs import replace

from events.refusal import N_
from service.caller import Caller
from service.problems import Damaged, Forbidden, NotFound
from service.sitting import Sitting
from service.store.indexes import OPEN_TABLES, tables_of
from service.store.tables import Change
from service.timeglas import Timeglas


def own_tables(timeglas: Timeglas, caller: Caller, ended: bool, most: int) -> list[Sitting]:
    """Those that wait on the caller first, then the most recently played."""

    def order(sitting: Sitting) -> tuple[bool, int]:
        return awaited_seat(sitting, caller) is None, -sitting.history.last.at

    sittings = _newest(timeglas, [tables_of(holder, ended) for holder in caller.holders], most)
    return sorted(sittings, key=order)[:most]


def open_tables(timeglas: Timeglas, most: int) -> list[Sitting]:
    return _newest(timeglas, [OPEN_TABLES], most)


def awaited_seat(sitting: Sitting, caller: Caller) -> int | None:
    """The first of the caller's seats that the table is waiting for."""
    table, roster = sitting.table, sitting.roster
    for seat in caller.seats(roster):
        unready = table.status == "open" and roster.players[seat].nonce is None
        if unready or (seat in table.waiting_for and not table.bots[seat]):
            return seat
    return None


def set_listed(timeglas: Timeglas, table_id: str, caller: Caller, listed: bool) -> Sitting:
    """The host lists a table; any of its players may unlist it."""

    def decide(sitting: Sitting) -> Change:
        if not caller.hosts(sitting.roster) and (listed or not caller.seats(sitting.roster)):
            raise Forbidden(N_("The host can list a table, and any of its players can unlist it."))
        return Change(roster=replace(sitting.roster, listed=listed))

    return timeglas.store.change(table_id, decide)


def _newest(timeglas: Timeglas, indexes: Iterable[str], most: int) -> list[Sitting]:
    found = (table_id for index in indexes for table_id in timeglas.redis.zrevrange(index, 0, most - 1))
    sittings = []
    for table_id in dict.fromkeys(table_id.decode() for table_id in found if isinstance(table_id, bytes)):
        with suppress(NotFound, Damaged):
            sittings.append(timeglas.store.load(table_id))
    return sittings
