"""The host's role: how it passes on, and who runs a lobby that its host has left."""

from collections.abc import Sequence

from msgspec.structs import replace

from events.refusal import N_
from service.context import Context
from service.live.presence import AWAY_MS
from service.model.caller import Caller
from service.model.errors import Forbidden
from service.model.roster import Player, Roster
from service.model.seating import Remark
from service.model.stored_table import StoredTable
from service.play.remarks import with_remark

HOST = "host"
"""Stands for the host among those who are present, since a host need have no seat."""


def is_hosts(player: Player, roster: Roster) -> bool:
    """Whether the host sits there. A tournament's tables stay its director's."""
    return not roster.placement and Caller(player.token_hashes).is_among(roster.hosts)


def passed_on(roster: Roster, leaver: Player, heir: Player) -> Roster:
    kept = (token_hash for token_hash in roster.hosts if token_hash not in leaver.token_hashes)
    origin = roster.origin and replace(roster.origin, new_host=True)
    return replace(roster, hosts=tuple(dict.fromkeys((*kept, *heir.token_hashes))), origin=origin)


def keeping_a_host(ctx: Context, stored: StoredTable, caller: Caller, staying: Sequence[Player]) -> Roster:
    """Whoever runs a lobby and goes on without its host takes the role."""
    roster = stored.roster
    leavers = [player for player in roster.players if is_hosts(player, roster)]
    heirs = [player for player in staying if caller.is_among(player.token_hashes)]
    if not leavers or not heirs or caller.hosts(roster) or any(is_hosts(p, roster) for p in staying):
        return roster
    roster = passed_on(roster, leavers[0], heirs[0])
    return with_remark(roster, Remark(stored.history.last.seq, ctx.clock.now(), "new_host", heirs[0].id))


def runs_lobby(ctx: Context, stored: StoredTable, caller: Caller) -> bool:
    """The host, whoever opened this rematch, and any of its players once the host is away."""
    roster = stored.roster
    if caller.hosts(roster):
        return True
    own = [roster.players[seat].id for seat in caller.seats(roster)]
    if not own or roster.placement:
        return False
    return any(player in roster.opened_by for player in own) or _host_is_away(ctx, stored)


def must_run_lobby(ctx: Context, stored: StoredTable, caller: Caller) -> None:
    if not runs_lobby(ctx, stored, caller):
        raise Forbidden(N_("Only the table's host may do that."))


def _host_is_away(ctx: Context, stored: StoredTable) -> bool:
    """The host of a slow game gets as long as a turn to gather its players."""
    now, roster = ctx.clock.now(), stored.roster
    if now < stored.history.events[0].at + max(AWAY_MS, (stored.table.options["turn_seconds"] or 0) * 1000):
        return False
    seen = ctx.hub.presence.last_seen(stored.id)
    hosts = [HOST, *(player.id for player in roster.players if is_hosts(player, roster))]
    return all(seen.get(host, 0) + AWAY_MS <= now for host in hosts)
