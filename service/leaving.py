"""Leaving a game: handing a seat to a bot and taking it back, resigning, and abandoning the table."""

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import Abandon, HandOver, Resign
from events.table.facts import BotLevel
from service import play
from service.caller import Caller
from service.limits.length import must_have_room
from service.problems import Conflict, Forbidden
from service.sitting import Sitting
from service.store.tables import Change
from service.timeglas import Timeglas


def hand_over(
    timeglas: Timeglas, table_id: str, caller: Caller, player: str | None, bot: BotLevel | None
) -> Sitting:
    """To a bot, or with None back to its player. The host may act for someone who is not connected."""

    def choose(sitting: Sitting) -> HandOver:
        roster = sitting.roster
        seat = caller.seat_or_host(roster, player)
        by_host = seat not in caller.seats(roster)
        if roster.players[seat].bot:
            raise Conflict(N_("This seat has been a bot's from the start."))
        if by_host and seat in timeglas.hub.presence.connected(table_id, roster):
            raise Conflict(N_("That player is connected, and decides about their own seat."))
        if bot is None:  # Never the other way: a game may need that to go on.
            must_have_room(sitting)
        return HandOver(seat, bot, by_host)

    return play.command(timeglas, table_id, choose)


def resign(timeglas: Timeglas, table_id: str, caller: Caller, player: str | None) -> Sitting:
    def decide(sitting: Sitting, now: int) -> Change:
        events = sitting.history.step(Resign(caller.seat_as(sitting.roster, player)), now)
        # Those who would have abandoned the game may now be winning it.
        return Change(events, replace(sitting.roster, abandon_votes=()))

    return play.perform(timeglas, table_id, decide)


def voters(sitting: Sitting) -> list[int]:
    """The people who have not resigned. One whose seat a bot is minding still has a say."""
    players, resigned = sitting.roster.players, sitting.table.resigned
    return [seat for seat, player in enumerate(players) if not player.bot and seat not in resigned]


def votes(sitting: Sitting) -> list[int]:
    roster = sitting.roster
    return [seat for seat in voters(sitting) if roster.players[seat].id in roster.abandon_votes]


def vote(timeglas: Timeglas, table_id: str, caller: Caller, player: str | None, abandon: bool) -> Sitting:
    """Gives or withdraws a vote to abandon the game. The last vote that is needed ends it."""

    def decide(sitting: Sitting, now: int) -> Change | None:
        roster = sitting.roster
        seat = caller.seat_as(roster, player)
        if sitting.table.status != "playing":
            raise Conflict(N_("Only a game that is being played can be abandoned by agreement."))
        if seat not in voters(sitting):
            raise Forbidden(N_("A player who has resigned has no say in abandoning the game."))
        if abandon == (seat in votes(sitting)):
            return None
        agreed = voters(sitting) if roster.solo else sorted({*votes(sitting)} ^ {seat})
        events = sitting.history.step(Abandon("agreed"), now) if agreed == voters(sitting) else ()
        return Change(events, replace(roster, abandon_votes=tuple(roster.players[s].id for s in agreed)))

    return play.perform(timeglas, table_id, decide)
