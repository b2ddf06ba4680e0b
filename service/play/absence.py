"""Someone is awaited and away, and no turn clock moves for them: the others can call a bot in."""

from dataclasses import dataclass
from math import ceil

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import HandOver
from service.context import Context
from service.live.presence import AWAY_MS
from service.model.caller import Caller
from service.model.errors import Conflict, Forbidden
from service.model.seating import MindVote
from service.model.stored_table import StoredTable
from service.play import commands
from service.play.leaving import voters
from service.play.remarks import remarked
from service.store.tables import Change

OPEN_TAB_MS = 1_800_000
"""Once a decision has waited this long, a tab that was left open no longer counts as being there."""


@dataclass(frozen=True)
class Absence:
    seat: int
    votes: list[int]
    needs: list[int]
    """Those who have yet to agree. Nobody waits for one who is away too."""


def absences(ctx: Context, stored: StoredTable) -> list[Absence]:
    now = ctx.clock.now()
    overdue = [seat for seat in _waited_on(stored) if _asked(stored, seat) + AWAY_MS <= now]
    seen = ctx.hub.presence.last_seen(stored.id) if overdue else {}
    return [_absence(stored, seat, seen, now) for seat in overdue if _away_from(stored, seat, seen) <= now]


def vote(ctx: Context, table_id: str, caller: Caller, player: str, agrees: bool) -> StoredTable:
    """For all of the caller's seats. With the last vote that is needed, the bot takes over."""

    def decide(stored: StoredTable, now: int) -> Change | None:
        roster, seat = stored.roster, stored.roster.seat_of(player)
        own = [roster.players[s].id for s in caller.held_seats(roster) if s in voters(stored) and s != seat]
        if not own:
            raise Forbidden(N_("Only the other players have a say in that."))
        if seat is None or seat not in _waited_on(stored):
            raise Conflict(N_("The table is not waiting for that player, or has a turn clock."))
        seen, prompt = ctx.hub.presence.last_seen(table_id), stored.table.prompt(seat)
        kept = [v for v in _standing_votes(stored) if v.player != player or v.by not in own]
        if not agrees:
            return Change(roster=replace(roster, mind_votes=tuple(kept)))
        _must_be_away(stored, seat, seen, now)
        roster = replace(roster, mind_votes=(*kept, *(MindVote(player, prompt, by) for by in own)))
        absence = _absence(replace(stored, roster=roster), seat, seen, now)
        if absence.needs:
            return Change(roster=roster)
        # To the chain, any hand-over that its player did not ask for is the host's.
        events = stored.history.step(HandOver(seat, "strong", by_host=True), now)
        others = tuple(v for v in kept if v.player != player)
        roster = replace(roster.with_player(seat, minded=True), mind_votes=others, abandon_votes=())
        agreed = [roster.players[voter].id for voter in absence.votes]
        return remarked(stored, roster, now, "minded", player, agreed, events)

    return commands.perform(ctx, table_id, decide)


def _waited_on(stored: StoredTable) -> list[int]:
    """The people whose decision nothing else will make."""
    table = stored.table
    if table.turn_deadline or stored.roster.solo:
        return []
    return [seat for seat in table.waiting_for if not table.bots[seat]]


def _must_be_away(stored: StoredTable, seat: int, seen: dict[str, int], now: int) -> None:
    wait_ms = _away_from(stored, seat, seen) - now
    if wait_ms > 0 and seen.get(stored.roster.players[seat].id, 0) >= now:
        raise Conflict(N_("That player is connected, and decides about their own seat."))
    if wait_ms > 0:
        raise Conflict(
            N_("A bot can take over once the player has been away for five minutes. Wait %(minutes)s min."),
            minutes=ceil(wait_ms / 60_000),
        )


def _absence(stored: StoredTable, seat: int, seen: dict[str, int], now: int) -> Absence:
    players = stored.roster.players
    agreed = {vote.by for vote in _standing_votes(stored) if vote.player == players[seat].id}
    others = [other for other in voters(stored) if other != seat]
    tabs_count = now < _asked(stored, seat) + OPEN_TAB_MS
    here = [other for other in others if tabs_count and now < seen.get(players[other].id, 0) + AWAY_MS]
    votes = [other for other in others if players[other].id in agreed]
    return Absence(seat, votes, [other for other in here if other not in votes])


def _standing_votes(stored: StoredTable) -> list[MindVote]:
    asked = {(stored.roster.players[seat].id, stored.table.prompt(seat)) for seat in _waited_on(stored)}
    return [vote for vote in stored.roster.mind_votes if (vote.player, vote.prompt) in asked]


def _away_from(stored: StoredTable, seat: int, seen: dict[str, int]) -> int:
    asked, left = _asked(stored, seat), seen.get(stored.roster.players[seat].id, 0)
    return min(max(asked, left) + AWAY_MS, asked + OPEN_TAB_MS)


def _asked(stored: StoredTable, seat: int) -> int:
    """Taking the seat back begins the wait anew."""
    since = stored.history.events[stored.table.prompts[seat] - 1 :]
    taken_back = [e.at for e in since if e.type == "SeatHandedOver" and e.data["player"] == seat]
    return max(since[0].at, stored.table.restored_at or 0, *taken_back)
