"""A device that was let into a seat beside its old ones. They can throw it out, and never it them."""

from msgspec.structs import replace

from events.refusal import N_
from service.context import Context
from service.model.caller import Caller, new_id
from service.model.errors import Forbidden, NotFound, TooMany
from service.model.roster import Roster
from service.model.seating import Newcomer
from service.model.stored_table import StoredTable
from service.play.hosting import is_hosts
from service.play.remarks import remarked
from service.store.tables import Change

TOKENS_A_SEAT = 50


def joined_by(token_hashes: tuple[str, ...], token_hash: str) -> tuple[str, ...]:
    if token_hash in token_hashes:
        return token_hashes
    if len(token_hashes) >= TOKENS_A_SEAT:
        raise TooMany(N_("A seat has at most %(limit)s links and devices."), limit=TOKENS_A_SEAT)
    return (*token_hashes, token_hash)


def let_in(roster: Roster, seat: int, token_hash: str, with_rights: bool) -> Roster:
    """`with_rights`: the host's rights come with the seat, if it is the host's."""
    player = roster.players[seat]
    if token_hash in player.token_hashes:
        return roster
    newcomer = Newcomer(new_id(8), player.id, player.token_hashes, roster.hosts)
    hosts = joined_by(roster.hosts, token_hash) if with_rights and is_hosts(player, roster) else roster.hosts
    roster = roster.with_player(seat, token_hashes=joined_by(player.token_hashes, token_hash))
    return replace(roster, hosts=hosts, newcomers=(*roster.newcomers, newcomer))


def shared(roster: Roster, seat: int, by: Caller, token_hash: str) -> Roster:
    """A link or a device that comes from one of the seat's own. It counts as equally old."""
    player = roster.players[seat]
    newcomers = tuple(
        replace(each, elders=joined_by(each.elders, token_hash))
        if each.player == player.id and by.is_among(each.elders)
        else each
        for each in roster.newcomers
    )
    roster = roster.with_player(seat, token_hashes=joined_by(player.token_hashes, token_hash))
    return replace(roster, newcomers=newcomers)


def beside(roster: Roster, caller: Caller) -> list[Newcomer]:
    """Those that have come into the caller's seats since the caller did."""
    seated = (each for each in roster.newcomers if roster.seat_of(each.player) is not None)
    return [each for each in seated if caller.is_among(each.elders)]


def may_shut_out(roster: Roster, host: Caller, seat: int) -> bool:
    """Not with rights that may have come through a newcomer to that seat."""
    player = roster.players[seat].id
    return host.operates or all(host.is_among(n.hosts) for n in roster.newcomers if n.player == player)


def throw_out(ctx: Context, table_id: str, caller: Caller, newcomer_id: str) -> StoredTable:
    """With it goes whatever it passed on: links, devices and the host's role."""

    def decide(stored: StoredTable) -> Change:
        roster = stored.roster
        newcomer, seat = _own(roster, caller, newcomer_id)
        gone = set(roster.players[seat].token_hashes) - set(newcomer.elders)
        was_host = Caller(newcomer.elders).is_among(newcomer.hosts)
        hosts = newcomer.hosts if was_host else tuple(host for host in roster.hosts if host not in gone)
        since = roster.newcomers[roster.newcomers.index(newcomer) :]
        left = tuple(each for each in roster.newcomers if each.player != newcomer.player or each not in since)
        roster = replace(roster.with_player(seat, token_hashes=newcomer.elders), hosts=hosts, newcomers=left)
        return remarked(stored, roster, ctx.clock.now(), "thrown_out", newcomer.player)

    return ctx.store.change(table_id, decide)


def welcome(ctx: Context, table_id: str, caller: Caller, newcomer_id: str) -> StoredTable:
    """An old device says that the new one is its own too."""

    def decide(stored: StoredTable) -> Change:
        newcomer, _ = _own(stored.roster, caller, newcomer_id)
        left = tuple(each for each in stored.roster.newcomers if each != newcomer)
        return Change(roster=replace(stored.roster, newcomers=left))

    return ctx.store.change(table_id, decide)


def _own(roster: Roster, caller: Caller, newcomer_id: str) -> tuple[Newcomer, int]:
    newcomer = next((each for each in roster.newcomers if each.id == newcomer_id), None)
    seat = roster.seat_of(newcomer.player) if newcomer else None
    if newcomer is None or seat is None:
        raise NotFound(N_("That request has been settled already."))
    if newcomer not in beside(roster, caller):
        raise Forbidden(N_("Only a device that had the seat before can decide about a new one."))
    return newcomer, seat
