"""Opening a tournament and ending it, and who may do what in one."""

from contextlib import suppress

from events.canonical import Json
from events.errors import Conflict, Damaged, Forbidden, NotFound
from events.games import GAMES
from events.people import lobby
from events.people.caller import Caller
from events.people.draft import Draft, Situation
from events.people.roster import Roster
from events.people.state import People, Settings
from events.refusal import N_
from events.tournament.facts import TournamentCreated, TournamentEnded
from events.tournament.summary import is_being_played
from service.context import Context
from service.model.ids import new_id
from service.model.stored_tournament import StoredTournament
from service.model.validation import checked_title
from service.play.people import blank_table
from service.store import keys
from service.store.tournaments import TournamentChange


def open_tournament(
    ctx: Context,
    organiser: Caller,
    name: str,
    game_id: str,
    table_size: int,
    options: Json,
    settings: Settings,
) -> StoredTournament:
    roster, game, now = Roster(name=checked_title(name)), GAMES[game_id], ctx.clock.now()
    # What cannot make a table is refused now, and not when everyone is waiting for the first round.
    options = blank_table(ctx, game, table_size, options).table.options
    draft = Draft(roster, None, organiser, Situation(now, 0, lambda: new_id(8)))
    lobby.begin(draft, People(settings=settings))
    created = TournamentCreated(now, game_id, table_size, options, game.rules_version)
    return ctx.tournaments.create(created, draft.roster)


def end(ctx: Context, tournament_id: str, caller: Caller) -> StoredTournament:
    """Nobody can join or be seated any more. Rulings still change the standings."""

    def decide(stored: StoredTournament) -> TournamentChange | None:
        must_host(stored, caller)
        must_be_between_rounds(stored)
        return None if stored.tournament.has_ended else TournamentChange([TournamentEnded(ctx.clock.now())])

    return ctx.tournaments.change(tournament_id, decide)


def own_tournaments(ctx: Context, caller: Caller, most: int) -> list[StoredTournament]:
    """Those that the caller hosts or has joined, newest first."""
    indexes = (ctx.side_store.ranked(keys.tournaments_of(token_hash)) for token_hash in caller.token_hashes)
    found = []
    for tournament_id in {tournament_id for index in indexes for tournament_id in index.newest(most)}:
        with suppress(NotFound, Damaged):
            found.append(ctx.tournaments.load(tournament_id))
    return sorted(found, key=lambda stored: -stored.tournament.created_at)[:most]


def is_in_any(ctx: Context, token_hash: str) -> bool:
    return ctx.side_store.ranked(keys.tournaments_of(token_hash)).exists()


def must_host(stored: StoredTournament, caller: Caller) -> None:
    if not caller.hosts(stored.roster):
        raise Forbidden(N_("Only the tournament’s organiser may do that."))


def must_go_on(stored: StoredTournament) -> None:
    if stored.tournament.has_ended:
        raise Conflict(N_("This tournament has ended."))


def must_be_between_rounds(stored: StoredTournament) -> None:
    if is_being_played(stored.tournament, stored.summaries):
        raise Conflict(N_("Round %(number)s is still being played."), number=len(stored.tournament.rounds))
