"""Private links: a seat on another device, and a way back for someone who has lost theirs."""

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import ReissueLink
from service.context import Context
from service.model.caller import Caller, hash_token, new_secret
from service.model.errors import Conflict, Forbidden, TooMany
from service.model.stored_table import StoredTable
from service.play.commands import perform
from service.play.length import must_have_room
from service.store.tables import Change

TOKENS_A_SEAT = 50


def share_seat(ctx: Context, table_id: str, caller: Caller, player: str) -> str:
    """A further secret that opens this one seat."""
    secret = new_secret()

    def decide(stored: StoredTable) -> Change:
        seat = caller.seat_as(stored.roster, player)
        token_hashes = _joined_by(stored.roster.players[seat].token_hashes, hash_token(secret))
        return Change(roster=stored.roster.with_player(seat, token_hashes=token_hashes))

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
        must_have_room(stored)
        events = stored.history.step(ReissueLink(seat), now)
        return Change(events, roster.with_player(seat, token_hashes=(hash_token(secret),)))

    perform(ctx, table_id, decide)
    return secret


def claim(ctx: Context, table_id: str, caller: Caller, secret: str) -> tuple[StoredTable, int | None]:
    """Gives the caller what a seat's or the host's secret opens at this table. Returns the seat, if any."""
    link, token_hash = Caller.holding(secret), caller.token_hashes[0]

    def decide(stored: StoredTable) -> Change:
        roster = stored.roster
        if not link.seats(roster) and not link.hosts(roster):
            raise Forbidden(N_("This link is incomplete, or has been replaced. Ask the host for a new one."))
        for seat in link.seats(roster):
            roster = roster.with_player(
                seat, token_hashes=_joined_by(roster.players[seat].token_hashes, token_hash)
            )
        if link.hosts(roster):
            roster = replace(roster, hosts=_joined_by(roster.hosts, token_hash))
        return Change(roster=roster)

    stored = ctx.store.change(table_id, decide)
    return stored, next(iter(link.seats(stored.roster)), None)


def _joined_by(token_hashes: tuple[str, ...], token_hash: str) -> tuple[str, ...]:
    if token_hash in token_hashes:
        return token_hashes
    if len(token_hashes) >= TOKENS_A_SEAT:
        raise TooMany(N_("A seat has at most %(limit)s links and devices."), limit=TOKENS_A_SEAT)
    return (*token_hashes, token_hash)
