"""Leaving a game: handing a seat to a bot and taking it back, resigning, and abandoning the table."""

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import Abandon, HandOver, Resign
from events.table.facts import BotLevel
from service.context import Context
from service.model.caller import Caller
from service.model.errors import Conflict, Forbidden
from service.model.stored_table import StoredTable
from service.play import commands
from service.play.length import must_have_room
from service.store.tables import Change


def hand_over(
    ctx: Context, table_id: str, caller: Caller, player: str | None, bot: BotLevel | None
) -> StoredTable:
    """To a bot, or with None back to its player. The host may act for someone who is not connected."""

    def choose(stored: StoredTable) -> HandOver:
        roster = stored.roster
        seat = caller.seat_or_host(roster, player)
        by_host = seat not in caller.seats(roster)
        if roster.players[seat].bot:
            raise Conflict(N_("This seat has been a bot's from the start."))
        if by_host and seat in ctx.hub.presence.connected(table_id, roster):
            raise Conflict(N_("That player is connected, and decides about their own seat."))
        if bot is None:  # Never the other way: a game may need that to go on.
            must_have_room(stored)
        return HandOver(seat, bot, by_host)

    return commands.command(ctx, table_id, choose)


def resign(ctx: Context, table_id: str, caller: Caller, player: str | None) -> StoredTable:
    def decide(stored: StoredTable, now: int) -> Change:
        events = stored.history.step(Resign(caller.seat_as(stored.roster, player)), now)
        # Those who would have abandoned the game may now be winning it.
        return Change(events, replace(stored.roster, abandon_votes=()))

    return commands.perform(ctx, table_id, decide)


def voters(stored: StoredTable) -> list[int]:
    """The people who have not resigned. One whose seat a bot is minding still has a say."""
    players, resigned = stored.roster.players, stored.table.resigned
    return [seat for seat, player in enumerate(players) if not player.bot and seat not in resigned]


def votes(stored: StoredTable) -> list[int]:
    roster = stored.roster
    return [seat for seat in voters(stored) if roster.players[seat].id in roster.abandon_votes]


def vote(ctx: Context, table_id: str, caller: Caller, player: str | None, abandon: bool) -> StoredTable:
    """Gives or withdraws a vote to abandon the game. The last vote that is needed ends it."""

    def decide(stored: StoredTable, now: int) -> Change | None:
        roster = stored.roster
        seat = caller.seat_as(roster, player)
        if stored.table.status != "playing":
            raise Conflict(N_("Only a game that is being played can be abandoned by agreement."))
        if seat not in voters(stored):
            raise Forbidden(N_("A player who has resigned has no say in abandoning the game."))
        if abandon == (seat in votes(stored)):
            return None
        agreed = voters(stored) if roster.solo else sorted({*votes(stored)} ^ {seat})
        events = stored.history.step(Abandon("agreed"), now) if agreed == voters(stored) else ()
        return Change(events, replace(roster, abandon_votes=tuple(roster.players[s].id for s in agreed)))

    return commands.perform(ctx, table_id, decide)
