"""Erasing a player's name. It is kept beside the chain, so the game still verifies without it."""

from itertools import count

from service.context import Context
from service.model.caller import Caller
from service.model.roster import Roster
from service.model.stored_table import StoredTable
from service.store.tables import Change


def without_name(roster: Roster, seat: int) -> Roster:
    """The stand-in reads the same in English and Danish."""
    stand_in = next(name for number in count(seat + 1) if (name := f"Anon {number}") not in roster.names)
    return roster.with_player(seat, name=stand_in, erased=True)


def erasable_seats(roster: Roster, caller: Caller) -> list[int]:
    seats = range(len(roster.players)) if caller.hosts(roster) else caller.seats(roster)
    return [seat for seat in seats if not roster.players[seat].erased]


def erase_name(ctx: Context, table_id: str, caller: Caller, player: str | None) -> StoredTable:
    """A player erases their own, and the host anyone's. Chat lines and notes take theirs from the roster."""
    erased = False

    def decide(stored: StoredTable) -> Change | None:
        nonlocal erased
        seat = caller.seat_or_host(stored.roster, player)
        erased = not stored.roster.players[seat].erased
        return Change(roster=without_name(stored.roster, seat)) if erased else None

    stored = ctx.store.change(table_id, decide)
    if erased:
        ctx.beside.forget_soon()
    return stored
