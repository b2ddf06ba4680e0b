"""A tournament's people: joining, sitting out, leaving, a way back in, and erasing a name."""

from contextlib import suppress

from msgspec.structs import replace

from events.refusal import N_, Refusal
from events.tournament.facts import Attendance, AttendanceChanged, PlayerJoined
from service.context import Context
from service.library.names import without_name
from service.model.caller import Caller, hash_token, new_id, new_secret
from service.model.errors import Conflict, Damaged, Forbidden, NotFound, TooMany
from service.model.names import likeness
from service.model.roster import Player
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.model.validation import checked_name
from service.play import leaving
from service.store.tables import Change
from service.store.tournaments import TournamentChange
from service.tournaments import limits
from service.tournaments.hosting import must_go_on, must_host


def join(ctx: Context, tournament_id: str, token_hash: str, name: str, unique: bool = False) -> str:
    """The player's id. Sent twice, it is one player. With `unique`, somebody else's name is refused."""
    player = Player(new_id(8), checked_name(name), (token_hash,))

    def namesakes(stored: StoredTournament) -> list[Player]:
        return [other for other in stored.roster.players if likeness(other.name) == likeness(name)]

    def joined(stored: StoredTournament) -> str | None:
        return next((other.id for other in namesakes(stored) if token_hash in other.token_hashes), None)

    def decide(stored: StoredTournament) -> TournamentChange | None:
        if joined(stored):
            return None
        must_go_on(stored)
        if unique and namesakes(stored):
            raise Conflict(N_("Someone here has that name. Add an initial or, if it is you, ask the host."))
        _must_have_a_place(stored)
        if len(stored.roster.players) >= limits.EVER_JOINED:
            message = N_("At most %(limit)s people can join a tournament, counting those who have left.")
            raise TooMany(message, limit=limits.EVER_JOINED)
        roster = replace(stored.roster, players=(*stored.roster.players, player))
        return TournamentChange([PlayerJoined(ctx.clock.now(), player.id)], roster)

    return joined(ctx.tournaments.change(tournament_id, decide)) or player.id


def attend(
    ctx: Context, tournament_id: str, caller: Caller, player: str, attendance: Attendance
) -> StoredTournament:
    """By the player or the host. It holds from the next round on, until it is changed again."""

    def decide(stored: StoredTournament) -> TournamentChange | None:
        own_or_hosted(stored, caller, player)
        must_go_on(stored)
        was = stored.tournament.players[player]
        if was == attendance:
            return None
        if was == "left":
            _must_have_a_place(stored)
        if attendance != "left":
            limits.must_have_room(stored)
            changes = sum(isinstance(one, AttendanceChanged) and one.player == player for one in stored.facts)
            if changes >= limits.CHANGES_A_PLAYER and not caller.hosts(stored.roster):
                raise TooMany(N_("You have changed your mind too often. Ask the host to do it for you."))
        return TournamentChange([AttendanceChanged(ctx.clock.now(), player, attendance)])

    stored = ctx.tournaments.change(tournament_id, decide)
    if attendance == "left" and (table_id := stored.current_table(player)):
        # The game may not have begun, a bot may have the seat already, or the player may be there after all.
        with suppress(Refusal, Conflict, Forbidden):
            if _number(stored, player) in caller.seats(stored.roster):
                leaving.resign(ctx, table_id, caller, player)
            else:
                leaving.hand_over(ctx, table_id, caller, player, "easy")
    return stored


def reissue(ctx: Context, tournament_id: str, caller: Caller, player: str) -> str:
    """For someone who has lost their device: their only secret from now on."""
    secret = new_secret()

    def decide(stored: StoredTournament) -> TournamentChange:
        must_host(stored, caller)
        return _given_to(ctx, stored, _number(stored, player), hash_token(secret))

    ctx.tournaments.change(tournament_id, decide)
    return secret


def claim(ctx: Context, tournament_id: str, caller: Caller, secret: str) -> None:
    """The link is used up, so the host who made it cannot look through the player's eyes afterwards."""

    def decide(stored: StoredTournament) -> TournamentChange:
        for number in Caller.holding(secret).seats(stored.roster):
            return _given_to(ctx, stored, number, caller.token_hashes[0])
        raise Forbidden(N_("This link is incomplete, or has been used. Ask the host for a new one."))

    ctx.tournaments.change(tournament_id, decide)


def erase_name(ctx: Context, tournament_id: str, caller: Caller, player: str) -> StoredTournament:
    """From the tournament and from each of its tables, by the player or the host."""

    def decide(stored: StoredTournament) -> TournamentChange | None:
        number = own_or_hosted(stored, caller, player)
        if stored.roster.players[number].erased:
            return None
        roster, at_tables = without_name(stored.roster, number), []
        for table_id in (table for table, summary in stored.summaries.items() if player in summary.players):
            with suppress(NotFound, Damaged):
                table = ctx.store.load(table_id)
                at_tables += _at_seat(table, player, name=roster.players[number].name, erased=True)
        return TournamentChange(roster=roster, at_tables=at_tables)

    stored = ctx.tournaments.change(tournament_id, decide)
    ctx.beside.forget_soon()
    return stored


def _given_to(ctx: Context, stored: StoredTournament, number: int, token_hash: str) -> TournamentChange:
    """A game that has begun has secrets, and its own ways of giving a seat back."""
    player, at_tables = stored.roster.players[number].id, []
    if (table_id := stored.current_table(player)) and (
        table := ctx.store.load(table_id)
    ).table.status == "open":
        at_tables = _at_seat(table, player, token_hashes=(token_hash,), nonce=None)
    roster = stored.roster.with_player(number, token_hashes=(token_hash,))
    return TournamentChange(roster=roster, at_tables=at_tables)


def _at_seat(table: StoredTable, player: str, **changes: object) -> list[tuple[StoredTable, Change]]:
    seat = table.roster.seat_of(player)
    return [] if seat is None else [(table, Change(roster=table.roster.with_player(seat, **changes)))]


def _number(stored: StoredTournament, player: str) -> int:
    number = stored.roster.seat_of(player)
    if number is None:
        raise NotFound(N_("There is no such player in this tournament."))
    return number


def own_or_hosted(stored: StoredTournament, caller: Caller, player: str) -> int:
    number = _number(stored, player)
    if number not in caller.seats(stored.roster) and not caller.hosts(stored.roster):
        raise Forbidden(N_("Only that player or the tournament’s host may do that."))
    return number


def _must_have_a_place(stored: StoredTournament) -> None:
    if len(stored.tournament.present) >= limits.PRESENT:
        raise TooMany(N_("This tournament is full: it has room for %(limit)s players."), limit=limits.PRESENT)
