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
from service.play.hosting import is_hosts, passed_on
from service.play.length import must_have_room
from service.play.remarks import remarked
from service.store.tables import Change


def hand_over(
    ctx: Context, table_id: str, caller: Caller, player: str | None, bot: BotLevel | None
) -> StoredTable:
    """To a bot, or with None back to its player. The host may act for someone who is not connected."""

    def decide(stored: StoredTable, now: int) -> Change:
        roster = stored.roster
        seat = caller.seat_or_host(roster, player)
        by_host = seat not in caller.seats(roster)
        if roster.players[seat].bot:
            raise Conflict(N_("This seat has been a bot's from the start."))
        if by_host and seat in ctx.hub.presence.connected(table_id, roster):
            raise Conflict(N_("That player is connected, and decides about their own seat."))
        if bot is None:  # Never the other way: a game may need that to go on.
            must_have_room(stored)
        events = stored.history.step(HandOver(seat, bot, by_host), now)
        if bot and by_host:  # The event looks the same when the others agree to it.
            return remarked(stored, roster, now, "minded_by_host", roster.players[seat].id, events=events)
        return Change(events, roster.with_player(seat, minded=False) if roster.players[seat].minded else None)

    return commands.perform(ctx, table_id, decide)


def resign(ctx: Context, table_id: str, caller: Caller, player: str | None) -> StoredTable:
    def decide(stored: StoredTable, now: int) -> Change:
        seat = caller.seat_as(stored.roster, player)
        events = stored.history.step(Resign(seat), now)
        # Those who would have abandoned the game may now be winning it.
        roster = replace(stored.roster, abandon_votes=())
        if (heir := _heir(ctx, stored, seat)) is None:
            return Change(events, roster)
        roster = passed_on(roster, roster.players[seat], roster.players[heir])
        return remarked(stored, roster, now, "new_host", roster.players[heir].id, events=events)

    return commands.perform(ctx, table_id, decide)


def _heir(ctx: Context, stored: StoredTable, leaver: int) -> int | None:
    """The next person round the table, a connected one first, if the host has no other seat in play."""
    roster = stored.roster
    others = [seat for seat in voters(stored) if seat != leaver]
    if not is_hosts(roster.players[leaver], roster) or any(
        is_hosts(roster.players[s], roster) for s in others
    ):
        return None
    connected = ctx.hub.presence.connected(stored.id, roster)
    return min(others, key=lambda seat: (seat not in connected, seat < leaver, seat), default=None)


def voters(stored: StoredTable) -> list[int]:
    """The people who have not resigned. Only a bot that the others called in takes someone's say."""
    players, resigned = stored.roster.players, stored.table.resigned
    return [
        seat for seat, player in enumerate(players) if not (player.bot or player.minded or seat in resigned)
    ]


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
        if roster.players[seat].minded:
            raise Conflict(N_("A bot is playing this seat: take it back first."))
        if seat not in voters(stored):
            raise Forbidden(N_("A player who has resigned has no say in abandoning the game."))
        if abandon == (seat in votes(stored)):
            return None
        agreed = voters(stored) if roster.solo else sorted({*votes(stored)} ^ {seat})
        events = stored.history.step(Abandon("agreed"), now) if agreed == voters(stored) else ()
        return Change(events, replace(roster, abandon_votes=tuple(roster.players[s].id for s in agreed)))

    return commands.perform(ctx, table_id, decide)
