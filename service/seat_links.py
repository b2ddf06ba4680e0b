"""Private links: a seat on another device, and a way back for someone who has lost theirs."""

from msgspec.structs import replace

from events.refusal import N_
from events.table.commands import ReissueLink
from service.caller import Caller, holder_of, new_secret
from service.limits.length import must_have_room
from service.play import perform
from service.problems import Conflict, Forbidden, TooMany
from service.sitting import Sitting
from service.store.tables import Change
from service.timeglas import Timeglas

HOLDERS_A_SEAT = 50


def share_seat(timeglas: Timeglas, table_id: str, caller: Caller, player: str) -> str:
    """A further secret that opens this one seat."""
    secret = new_secret()

    def decide(sitting: Sitting) -> Change:
        seat = caller.seat_as(sitting.roster, player)
        holders = _joined_by(sitting.roster.players[seat].holders, holder_of(secret))
        return Change(roster=sitting.roster.with_player(seat, holders=holders))

    timeglas.store.change(table_id, decide)
    return secret


def reissue(timeglas: Timeglas, table_id: str, caller: Caller, player: str) -> str:
    """The seat's only secret from now on. A host could peek this way, so the log tells of it."""
    secret = new_secret()

    def decide(sitting: Sitting, now: int) -> Change:
        roster = sitting.roster
        caller.must_host(roster)
        seat = caller.seat_or_host(roster, player)
        if roster.players[seat].bot:
            raise Conflict(N_("A bot's seat has no link."))
        if seat in timeglas.hub.presence.connected(table_id, roster):
            raise Conflict(N_("That player is connected, so their link cannot be replaced."))
        must_have_room(sitting)
        events = sitting.history.step(ReissueLink(seat), now)
        return Change(events, roster.with_player(seat, holders=(holder_of(secret),)))

    perform(timeglas, table_id, decide)
    return secret


def claim(timeglas: Timeglas, table_id: str, caller: Caller, secret: str) -> tuple[Sitting, int | None]:
    """Gives the caller what a seat's or the host's secret opens at this table. Returns the seat, if any."""
    link, holder = Caller.holding(secret), caller.holders[0]

    def decide(sitting: Sitting) -> Change:
        roster = sitting.roster
        if not link.seats(roster) and not link.hosts(roster):
            raise Forbidden(N_("This link is incomplete, or has been replaced. Ask the host for a new one."))
        for seat in link.seats(roster):
            roster = roster.with_player(seat, holders=_joined_by(roster.players[seat].holders, holder))
        if link.hosts(roster):
            roster = replace(roster, hosts=_joined_by(roster.hosts, holder))
        return Change(roster=roster)

    sitting = timeglas.store.change(table_id, decide)
    return sitting, next(iter(link.seats(sitting.roster)), None)


def _joined_by(holders: tuple[str, ...], holder: str) -> tuple[str, ...]:
    if holder in holders:
        return holders
    if len(holders) >= HOLDERS_A_SEAT:
        raise TooMany(N_("A seat has at most %(limit)s links and devices."), limit=HOLDERS_A_SEAT)
    return (*holders, holder)
