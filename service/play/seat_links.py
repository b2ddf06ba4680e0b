"""Private links: a seat on another device, and a way back for someone who has lost theirs."""

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import ReissueLink
from service.context import Context
from service.model.caller import Caller, hash_token, new_secret
from service.model.errors import Conflict, Forbidden
from service.model.stored_table import StoredTable
from service.play import newcomers
from service.play.commands import perform
from service.play.hosting import is_hosts
from service.play.length import must_have_room
from service.play.remarks import remarked
from service.store.tables import Change


def share_seat(ctx: Context, table_id: str, caller: Caller, player: str) -> str:
    """A further secret that opens this one seat."""
    secret = new_secret()

    def decide(stored: StoredTable) -> Change:
        seat = caller.seat_as(stored.roster, player)
        return Change(roster=newcomers.shared(stored.roster, seat, caller, hash_token(secret)))

    ctx.store.change(table_id, decide)
    return secret


def reissue(ctx: Context, table_id: str, caller: Caller, player: str) -> str:
    """The seat's only secret from now on. A host could peek this way, so the log tells of it."""
    secret = new_secret()

    def decide(stored: StoredTable, now: int) -> Change:
        roster = stored.roster
        caller.must_host(roster)
        seat = caller.seat_or_host(roster, player)
        if roster.players[seat].bot:
            raise Conflict(N_("A bot's seat has no link."))
        if seat in ctx.hub.presence.connected(table_id, roster):
            raise Conflict(N_("That player is connected, so their link cannot be replaced."))
        if not newcomers.may_shut_out(roster, caller, seat):
            raise Forbidden(
                N_("This device was let into the seat later, so it cannot shut out the earlier ones.")
            )
        return given_anew(stored, caller, seat, hash_token(secret), now)

    perform(ctx, table_id, decide)
    return secret


def given_anew(stored: StoredTable, host: Caller, seat: int, token_hash: str, now: int) -> Change:
    """That secret alone opens the seat. If it is the seat of a host who lost it, the role comes with it."""
    before, player = stored.roster, stored.roster.players[seat]
    roster = before.with_player(seat, token_hashes=(token_hash,))
    roster = replace(roster, newcomers=tuple(each for each in roster.newcomers if each.player != player.id))
    if is_hosts(player, before) and seat not in host.held_seats(before):
        shut_out = set(player.token_hashes).difference(*(other.token_hashes for other in roster.players))
        roster = replace(roster, hosts=(*(kept for kept in roster.hosts if kept not in shut_out), token_hash))
    if stored.table.status != "playing":
        return remarked(stored, roster, now, "given_by_host", player.id)
    must_have_room(stored)
    return Change(stored.history.step(ReissueLink(seat), now), roster)


def claim(ctx: Context, table_id: str, caller: Caller, secret: str) -> tuple[StoredTable, int | None]:
    """Gives the caller what a seat's or the host's secret opens at this table. Returns the seat, if any."""
    link, token_hash = Caller.holding(secret), caller.token_hashes[0]

    def decide(stored: StoredTable) -> Change:
        roster = stored.roster
        if not link.seats(roster) and not link.hosts(roster):
            raise Forbidden(N_("This link is incomplete, or has been replaced. Ask the host for a new one."))
        for seat in link.seats(roster):
            roster = newcomers.shared(roster, seat, link, token_hash)
        if link.hosts(roster):
            roster = replace(roster, hosts=newcomers.joined_by(roster.hosts, token_hash))
        return Change(roster=roster)

    stored = ctx.store.change(table_id, decide)
    return stored, next(iter(link.seats(stored.roster)), None)
