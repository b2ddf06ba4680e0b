"""Seating a round, swapping people in it, and starting a table without those who have not come."""

from collections.abc import Sequence
from random import Random

from msgspec.structs import replace

from events.errors import Conflict, Forbidden, TooMany
from events.people import decide as people
from events.people import lobby
from events.people.caller import Caller
from events.people.draft import Draft
from events.people.roster import Placement, Roster
from events.people.state import People
from events.refusal import N_
from events.tournament.facts import AttendanceChanged, PlayersSwapped, RoundSeated, SeatedTable
from events.tournament.seating import next_seating
from service.context import Context
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.play.people import blank_table, change_of, draft_of
from service.slices import in_slices
from service.store.tables import Change
from service.store.tournaments import TournamentChange
from service.tournaments import limits
from service.tournaments.hosting import must_be_between_rounds, must_go_on, must_host

GRACE_MS = 180_000
"""After this, those who are ready need not wait for the host to start their table."""


def seat_round(
    ctx: Context, tournament_id: str, caller: Caller, number: int | None = None
) -> StoredTournament:
    """With the round's `number`, asking for one that has been seated changes nothing."""

    def decide(stored: StoredTournament) -> TournamentChange | None:
        tournament = stored.tournament
        must_host(stored, caller)
        if number is not None and number <= len(tournament.rounds):
            return None
        must_go_on(stored)
        must_be_between_rounds(stored)
        if len(tournament.rounds) >= limits.ROUNDS:
            raise TooMany(N_("A tournament has at most %(limit)s rounds."), limit=limits.ROUNDS)
        if len(tournament.playing) < 2:
            raise Conflict(N_("A round needs at least two players."))
        seating = next_seating(tournament, stored.summaries, Random(), in_slices)
        tables = [_table(ctx, stored, place, group) for place, group in in_slices(enumerate(seating, 1))]
        seated = tuple(SeatedTable(table.id, group) for table, group in zip(tables, seating, strict=True))
        return TournamentChange([RoundSeated(ctx.clock.now(), seated)], new_tables=tables)

    return ctx.tournaments.change(tournament_id, decide)


def swap(
    ctx: Context, tournament_id: str, caller: Caller, one: str, other: str, seen: int = 0
) -> StoredTournament:
    """Each takes the other's seat, or lack of one, and must get ready anew: it has another commitment.

    The latest swap, sent again, changes nothing, unless it is among the events that the caller had `seen`.
    """

    def decide(stored: StoredTournament) -> TournamentChange | None:
        must_host(stored, caller)
        latest = next(
            (f for f in stored.facts[seen:][::-1] if isinstance(f, RoundSeated | PlayersSwapped)), None
        )
        if isinstance(latest, PlayersSwapped) and (latest.one, latest.other) == (one, other):
            return None
        limits.must_have_room(stored)
        pair, movable = {one, other}, swappable(stored)
        tables = [*map(ctx.store.load, {*filter(None, map(stored.current_table, pair))})]
        waits = tables and all(table.table.status == "open" for table in tables)
        if len(pair) < 2 or not pair.issubset(movable) or not waits:
            raise Conflict(N_("Choose two players whose games have not begun, at least one with a seat."))

        def reseat(draft: Draft) -> None:
            for seat in draft.roster.seats_of(pair):
                lobby.seat_entrant(draft, stored.roster, (pair - {draft.people.seats[seat].id}).pop(), seat)

        at_tables = [each for table in tables for each in at_table(ctx, stored, table, reseat)]
        return TournamentChange([PlayersSwapped(ctx.clock.now(), one, other)], at_tables=at_tables)

    return ctx.tournaments.change(tournament_id, decide)


def swappable(stored: StoredTournament) -> list[str]:
    """Those whose table is still waiting, and those who would play but were given none."""

    def can_move(player: str) -> bool:
        if table_id := stored.current_table(player):
            return stored.summaries[table_id].status == "open"
        return stored.tournament.players[player] == "playing" and not stored.latest_table(player)

    return [*filter(can_move, stored.tournament.players)]


def start_without_missing(ctx: Context, table_id: str, caller: Caller) -> StoredTable:
    """The missing sit out until they say that they are back. With nobody ready, the table is given up."""
    placement = ctx.store.load(table_id).roster.placement
    if placement is None:
        raise Conflict(N_("This table is not part of a tournament."))

    def decide(stored: StoredTournament) -> TournamentChange | None:
        table, now = ctx.store.load(table_id), ctx.clock.now()
        if table.table.status != "open":
            return None
        if not may_start(stored, table_id, caller, now):
            raise Forbidden(
                N_(
                    "Only the organiser can start this table now. "
                    "After three minutes, any player who is ready can."
                )
            )
        missing = (player.id for player in table.roster.players if player.nonce is None)
        out = [
            AttendanceChanged(now, one, "sitting_out") for one in missing if one in stored.tournament.playing
        ]
        return TournamentChange(out, at_tables=at_table(ctx, stored, table, lobby.start_without_missing))

    ctx.tournaments.change(placement.tournament, decide)
    return ctx.store.load(table_id)


def may_start(stored: StoredTournament, table_id: str, caller: Caller, now: int) -> bool:
    summary, tournament = stored.summaries.get(table_id), stored.tournament
    if not summary or summary.status != "open":
        return False
    own = {stored.roster.players[number].id for number in caller.seats(stored.roster)}
    is_ready = bool(own & {*summary.players} - {*summary.unready})
    is_expected = not {*summary.unready}.isdisjoint(tournament.playing)
    return caller.hosts(stored.roster) or (
        is_ready and (not is_expected or now >= _seated_at(stored) + GRACE_MS)
    )


def _seated_at(stored: StoredTournament) -> int:
    """Someone who has just been moved also needs time to find their table."""
    return next(fact.at for fact in reversed(stored.facts) if isinstance(fact, RoundSeated | PlayersSwapped))


def _table(ctx: Context, stored: StoredTournament, number: int, players: Sequence[str]) -> StoredTable:
    tournament, own = stored.tournament, stored.roster
    blank = blank_table(ctx, tournament.game, max(len(players), tournament.game.seats[0]), tournament.options)
    placement = Placement(stored.id, len(tournament.rounds) + 1, number)
    blank = replace(blank, roster=Roster(name=own.name, tokens=own.tokens, placement=placement))

    def begin(draft: Draft) -> None:
        lobby.begin(draft, People(settings=own.people.settings, opener=own.people.opener))
        for player in players:
            lobby.seat_entrant(draft, own, player)
        lobby.fill_with_bots(draft, blank.table.seats)

    return replace(
        blank, roster=people.decide(draft_of(ctx, blank, Caller(), tournament=stored), begin).roster
    )


def at_table(
    ctx: Context, stored: StoredTournament, table: StoredTable, command: people.Command
) -> list[tuple[StoredTable, Change]]:
    """Runs a command at the table on the tournament's behalf, with no caller."""
    change = change_of(ctx, table, people.decide(draft_of(ctx, table, Caller(), tournament=stored), command))
    return [(table, change)] if change else []
