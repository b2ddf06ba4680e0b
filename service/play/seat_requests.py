"""“That's my seat”: someone who has lost everything asks the table to let them back in.

The host can give them the seat outright, as with a new link. The other players can only let them in beside
the seat's old devices, since they might be a rival in a private window.
"""

import secrets

from msgspec.structs import replace

from events.refusal import N_
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Conflict, Forbidden, NotFound, TooMany
from service.model.roster import Roster
from service.model.seating import SeatRequest
from service.model.stored_table import StoredTable
from service.play import commands, newcomers, seat_links
from service.play.leaving import voters
from service.play.remarks import remarked
from service.store.tables import Change

REQUESTS_A_TABLE = 5
LASTS_MS = 7 * 86_400_000


def waiting(stored: StoredTable, now: int) -> list[SeatRequest]:
    roster = stored.roster
    fresh = (request for request in roster.seat_requests if now < request.at + LASTS_MS)
    return [request for request in fresh if roster.seat_of(request.player) is not None]


def askable_seats(roster: Roster) -> list[int]:
    return [seat for seat, player in enumerate(roster.players) if player.token_hashes and not roster.solo]


def needs(stored: StoredTable, request: SeatRequest) -> list[int]:
    """The other people who have yet to agree."""
    players, settled = stored.roster.players, (request.player, *request.agreed)
    return [seat for seat in voters(stored) if players[seat].token_hashes and players[seat].id not in settled]


def ask(ctx: Context, table_id: str, token_hash: str, player: str) -> SeatRequest:
    """A device has one request at a table, and asking for the same seat again changes nothing."""

    def decide(stored: StoredTable) -> Change | None:
        roster, now = stored.roster, ctx.clock.now()
        seat, others = roster.seat_of(player), waiting(stored, now)
        if seat is None or seat not in askable_seats(roster):
            raise NotFound(N_("There is no such seat at this table."))
        if token_hash in roster.players[seat].token_hashes:
            raise Conflict(N_("That seat is yours already."))
        if any((other.token_hash, other.player) == (token_hash, player) for other in others):
            return None
        others = [other for other in others if other.token_hash != token_hash]
        if len(others) >= REQUESTS_A_TABLE:
            raise TooMany(N_("Too many are asking for seats here. A player must refuse some of them first."))
        request = SeatRequest(new_id(8), player, token_hash, now, code=f"{secrets.randbelow(10_000):04}")
        return Change(roster=replace(roster, seat_requests=(*others, request)))

    requests = ctx.store.change(table_id, decide).roster.seat_requests
    return next(request for request in requests if request.token_hash == token_hash)


def agree(ctx: Context, table_id: str, caller: Caller, request_id: str) -> StoredTable:
    """As the host, which settles it, or for all of the caller's seats."""

    def decide(stored: StoredTable, now: int) -> Change:
        request, roster = _taken_out(stored, request_id, now)
        seat = roster.seat_of(request.player)
        assert seat is not None
        if request.token_hash in caller.token_hashes:
            raise Forbidden(N_("Nobody can agree to their own request."))
        if caller.hosts(roster):
            return _granted_by_host(ctx, replace(stored, roster=roster), caller, seat, request, now)
        own = [roster.players[s].id for s in caller.held_seats(roster) if s in voters(stored) and s != seat]
        if not own:
            raise Forbidden(N_("Only the other players have a say in that."))
        request = replace(request, agreed=tuple(dict.fromkeys((*request.agreed, *own))))
        if needs(stored, request):
            return Change(roster=replace(roster, seat_requests=(*roster.seat_requests, request)))
        roster = newcomers.let_in(roster, seat, request.token_hash, with_rights=True)
        return remarked(stored, roster, now, "let_in", request.player, request.agreed)

    return commands.perform(ctx, table_id, decide)


def drop(ctx: Context, table_id: str, caller: Caller, request_id: str) -> StoredTable:
    """Its asker withdraws it, or the host or any player refuses it."""

    def decide(stored: StoredTable) -> Change:
        request, roster = _taken_out(stored, request_id, ctx.clock.now())
        if not (caller.is_among((request.token_hash,)) or caller.held_seats(roster) or caller.hosts(roster)):
            raise Forbidden(N_("That needs a seat of your own at this table."))
        return Change(roster=roster)

    return ctx.store.change(table_id, decide)


def _granted_by_host(
    ctx: Context, stored: StoredTable, host: Caller, seat: int, request: SeatRequest, now: int
) -> Change:
    """It shuts the old devices out, unless one is in use or this host may not."""
    roster = stored.roster
    is_own = seat in host.held_seats(roster)
    in_use = is_own or seat in ctx.hub.presence.connected(stored.id, roster)
    if in_use or not newcomers.may_shut_out(roster, host, seat):
        roster = newcomers.let_in(roster, seat, request.token_hash, with_rights=not is_own)
        return remarked(stored, roster, now, "let_in_by_host", request.player)
    return seat_links.given_anew(stored, host, seat, request.token_hash, now)


def _taken_out(stored: StoredTable, request_id: str, now: int) -> tuple[SeatRequest, Roster]:
    requests = {request.id: request for request in waiting(stored, now)}
    if request_id not in requests:
        raise NotFound(N_("That request has been settled already."))
    request = requests.pop(request_id)
    return request, replace(stored.roster, seat_requests=tuple(requests.values()))
