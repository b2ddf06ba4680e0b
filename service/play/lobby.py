"""Opening tables, and taking a seat at one."""

from typing import Any

from msgspec.structs import replace

from events.canonical import Json
from events.errors import Conflict, Forbidden
from events.game import Game
from events.people import lobby
from events.people.caller import Caller
from events.people.draft import Draft
from events.people.roster import Roster
from events.people.state import Kind, People, Settings
from events.refusal import N_
from events.table.facts import BotLevel
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.model.validation import checked_name, table_name
from service.play import people
from service.store.tables import Change


def open_table(
    ctx: Context, host: Caller, game: Game[Any], seats: int, options: Json, settings: Settings, name: str = ""
) -> StoredTable:
    blank = replace(people.blank_table(ctx, game, seats, options), roster=Roster(name=table_name(name)))
    return people.open_table(ctx, blank, host, lambda draft: lobby.begin(draft, People(settings=settings)))


def open_against_bots(
    ctx: Context, blank: StoredTable, caller: Caller, name: str, kind: Kind = "game", level: BotLevel = "easy"
) -> StoredTable:
    """It waits for the person's nonce, which must follow the commitment. A lesson needs none."""

    def begin(draft: Draft) -> None:
        lobby.begin(draft, People(kind))
        lobby.join(draft, new_id(8), checked_name(name), "" if kind == "lesson" else None)
        lobby.fill_with_bots(draft, blank.table.seats, level)

    return people.open_table(ctx, blank, caller, begin)


def take_seat(
    ctx: Context,
    table_id: str,
    caller: Caller,
    name: str,
    nonce: str,
    seat: int | None = None,
    namesakes: bool = True,
) -> tuple[StoredTable, int]:
    member, name = new_id(8), checked_name(name)

    def join(draft: Draft) -> None:
        lobby.join(draft, member, name, nonce, seat)
        if not namesakes:
            lobby.must_be_new_name(draft.roster, member, name)

    stored = people.act(ctx, table_id, caller, join)
    own = (seat for seat in caller.held_seats(stored.roster) if stored.roster.players[seat].nonce == nonce)
    return stored, [*stored.roster.seats_of([member]), *own][0]


def rematch(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    """The one table that follows this one."""

    def reserve(stored: StoredTable) -> Change | None:
        roster = stored.roster
        if not caller.seats(roster) and not caller.hosts(roster):
            raise Forbidden(N_("Only this table's players and host can ask for a rematch."))
        if not stored.table.has_ended or not stored.table.nonces or roster.imported:
            raise Conflict(N_("A rematch follows a game that was played here and has ended."))
        return None if roster.rematch else Change(roster=replace(roster, rematch=new_id()))

    old = ctx.store.change(table_id, reserve)
    roster, table = old.roster, old.table
    blank = people.blank_table(ctx, table.game, len(roster.players), table.options, id=roster.rematch or "")
    return people.open_table(ctx, blank, caller, lambda draft: lobby.begin_rematch(draft, roster))
