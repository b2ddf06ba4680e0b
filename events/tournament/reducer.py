"""A tournament's reducer: its state is `reduce(evolve, facts, None)`."""

from msgspec.structs import replace

from events.games import edition
from events.tournament import facts
from events.tournament.state import Round, Tournament


def evolve(tournament: Tournament | None, fact: facts.Fact) -> Tournament:
    if isinstance(fact, facts.TournamentCreated):
        return Tournament(edition(fact.game, fact.rules_version), fact.table_size, fact.options, fact.at)
    if tournament is None:
        raise ValueError("a tournament begins with TournamentCreated")
    match fact:
        case facts.PlayerJoined(_, player):
            return replace(tournament, players=tournament.players | {player: "playing"})
        case facts.AttendanceChanged(_, player, attendance, by_organiser):
            out = tournament.taken_out - {player} | (
                {player} if by_organiser and attendance == "left" else set()
            )
            return replace(tournament, players=tournament.players | {player: attendance}, taken_out=out)
        case facts.RoundSeated(at, tables):
            return replace(tournament, rounds=(*tournament.rounds, Round(at, tables)))
        case facts.PlayersSwapped(_, one, other):
            *earlier, latest = tournament.rounds
            return replace(tournament, rounds=(*earlier, _swapped(latest, {one: other, other: one})))
        case facts.TournamentEnded():
            return replace(tournament, has_ended=True)


def _swapped(latest: Round, instead: dict[str, str]) -> Round:
    tables = (replace(one, players=tuple(instead.get(p, p) for p in one.players)) for one in latest.tables)
    return replace(latest, tables=tuple(tables))
