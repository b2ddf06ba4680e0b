"""A tournament's people: joining, sitting out, leaving, and erasing a name."""

from contextlib import suppress

from events.errors import Conflict, Forbidden, NotFound, TooMany
from events.people import leaving, lobby, settings
from events.people.caller import Caller
from events.people.decide import decide as decide_people
from events.people.draft import Draft
from events.people.names import name_key
from events.people.roster import Player
from events.refusal import N_, Refusal
from events.tournament.facts import Attendance, AttendanceChanged, PlayerJoined
from service.context import Context
from service.model.ids import new_id
from service.model.stored_tournament import StoredTournament
from service.model.validation import checked_name
from service.play import devices, people
from service.store.tournaments import TournamentChange
from service.tournaments import limits
from service.tournaments.hosting import must_go_on


def join(ctx: Context, tournament_id: str, caller: Caller, name: str, unique: bool = False) -> str:
    """The player's id. Sent twice, it is one player. With `unique`, somebody else's name is refused."""
    player, name = new_id(8), checked_name(name)

    def namesakes(stored: StoredTournament) -> list[Player]:
        return [other for other in stored.roster.players if name_key(other.name) == name_key(name)]

    def joined(stored: StoredTournament) -> str | None:
        return next((other.id for other in namesakes(stored) if caller.is_among(other.token_hashes)), None)

    def decide(stored: StoredTournament) -> TournamentChange | None:
        if joined(stored):
            return None
        must_go_on(stored)
        if unique and namesakes(stored):
            raise Conflict(
                N_("Someone here has that name. Add an initial or, if it is you, choose “Get back in”.")
            )
        draft = devices.draft_at(ctx, stored, caller)
        _must_have_a_place(stored, caller, *draft.held)
        if len(stored.roster.players) >= limits.EVER_JOINED:
            message = N_("At most %(limit)s people can join a tournament, counting those who have left.")
            raise TooMany(message, limit=limits.EVER_JOINED)
        decide_people(draft, lambda draft: lobby.join(draft, player, name, None))
        return devices.tournament_change(ctx, stored, draft, [PlayerJoined(draft.now, player)])

    return joined(ctx.tournaments.change(tournament_id, decide)) or player


def attend(
    ctx: Context, tournament_id: str, caller: Caller, player: str, attendance: Attendance
) -> StoredTournament:
    """By the player or the organiser. It holds from the next round on, until it is changed again."""

    def decide(stored: StoredTournament) -> TournamentChange | None:
        is_own = own_or_hosted(stored, caller, player) in caller.seats(stored.roster)
        must_go_on(stored)
        was = stored.tournament.players[player]
        if was == attendance and (is_own or was != "left" or player in stored.tournament.taken_out):
            return None
        if was == "left" != attendance:
            _must_have_a_place(stored, caller, player)
        if attendance != "left":
            limits.must_have_room(stored)
            changes = sum(isinstance(one, AttendanceChanged) and one.player == player for one in stored.facts)
            if changes >= limits.CHANGES_A_PLAYER and not caller.hosts(stored.roster):
                raise TooMany(N_("You have changed your mind too often. Ask the organiser to do it for you."))
        return TournamentChange([AttendanceChanged(ctx.clock.now(), player, attendance, not is_own)])

    def leave_the_game(draft: Draft) -> None:
        """A table that has not begun starts without them, which needs no command."""
        if draft.table.status != "playing":
            return
        if draft.is_trusted(player):
            leaving.resign(draft, player)
        elif player in draft.held or (draft.is_impartial and not draft.is_connected(player)):
            leaving.hand_over(draft, player, "easy")
        else:
            leaving.vote_for_bot(draft, player, in_advance=True)

    stored = ctx.tournaments.change(tournament_id, decide)
    if attendance == "left" and (table_id := stored.current_table(player)):
        with suppress(Refusal, Conflict, Forbidden):  # A bot may have the seat already.
            people.act(ctx, table_id, caller, leave_the_game)
    return ctx.tournaments.load(tournament_id)


def erase_name(ctx: Context, tournament_id: str, caller: Caller, player: str) -> StoredTournament:
    """From the tournament and from each of its tables."""
    own_or_hosted(stored := ctx.tournaments.load(tournament_id), caller, player)
    devices.act(ctx, stored, caller, lambda draft: settings.erase_name(draft, player))
    ctx.side_store.schedule_aof_rewrite()
    return ctx.tournaments.load(tournament_id)


def own_or_hosted(stored: StoredTournament, caller: Caller, player: str) -> int:
    number = stored.roster.seat_of(player)
    if number is None:
        raise NotFound(N_("There is no such player in this tournament."))
    if number not in caller.seats(stored.roster) and not caller.hosts(stored.roster):
        raise Forbidden(N_("Only that player or the tournament’s organiser may do that."))
    return number


def _must_have_a_place(stored: StoredTournament, caller: Caller, *players: str) -> None:
    if stored.tournament.taken_out.intersection(players) and not caller.hosts(stored.roster):
        raise Forbidden(
            N_("The organiser took you out of this tournament, and only they can bring you back.")
        )
    if len(stored.tournament.present) >= limits.PRESENT:
        raise TooMany(N_("This tournament is full: it has room for %(limit)s players."), limit=limits.PRESENT)
