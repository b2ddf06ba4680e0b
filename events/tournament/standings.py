"""The standings, which follow from the tables' results whenever they are asked for."""

from dataclasses import dataclass, field
from typing import Literal

from events.pace import Pace
from events.tournament.state import Tournament
from events.tournament.summary import Summaries, TableSummary

FOR_A_WIN = 12
"""It divides by 1, 2, 3 and 4 opponents, so all points are whole or halves, which floats hold exactly."""

Outcome = Literal["placed", "resigned", "pending", "absent", "abandoned", "annulled", "unplayed", "deleted"]


@dataclass(frozen=True)
class Score:
    """What one round gave one player."""

    table: str
    outcome: Outcome
    points: float = 0
    place: int | None = None


@dataclass
class Standing:
    player: str
    scores: list[Score | None]
    """For each round; None where they had no seat."""
    opponents: list[str] = field(default_factory=list)
    """In the games that count, once for each meeting."""
    points: float = 0
    wins: int = 0
    games: int = 0
    opposition: float = 0
    """The average of those opponents' points, to two decimals."""
    rank: int = 0

    @property
    def merit(self) -> tuple[float, int, float]:
        return self.points, self.wins, self.opposition


def points_for(places: tuple[int, ...], seat: int) -> float:
    """By the share of opponents beaten, a tie counting half. So a seat is worth 6 at a table of any size."""
    beaten, level = sum(place > places[seat] for place in places), places.count(places[seat]) - 1
    return FOR_A_WIN * (beaten + level / 2) / (len(places) - 1)


def standings(tournament: Tournament, summaries: Summaries, pace: Pace = iter) -> list[Standing]:
    """Best first, and equals in the order of joining. One who left without having had a seat is not there."""
    rows = {player: Standing(player, [None] * len(tournament.rounds)) for player in tournament.players}
    for number, each in enumerate(pace(tournament.rounds)):
        for table in each.tables:
            summary = summaries.get(table.id)
            for player in table.players:
                row = rows[player]
                row.scores[number] = score = _score(table.id, summary, player)
                if summary and score.place:
                    row.points += score.points
                    row.wins += score.place == 1
                    row.games += 1
                    row.opponents += [other for other in summary.players if other in rows and other != player]
    for row in rows.values():
        if row.opponents:
            row.opposition = round(sum(rows[other].points for other in row.opponents) / len(row.opponents), 2)
    shown = (row for row in rows.values() if tournament.players[row.player] != "left" or any(row.scores))
    ranked = sorted(shown, key=lambda row: row.merit, reverse=True)
    for above, row in enumerate(ranked):
        row.rank = ranked[above - 1].rank if above and ranked[above - 1].merit == row.merit else above + 1
    return ranked


def _score(table_id: str, summary: TableSummary | None, player: str) -> Score:
    if summary is None:
        return Score(table_id, "deleted")
    if player not in summary.players or (summary.has_ended and player in summary.unready):
        return Score(table_id, "absent")
    if not summary.has_ended:
        return Score(table_id, "pending")
    if not summary.counts:
        return Score(
            table_id, "annulled" if summary.annulled else "unplayed" if summary.unplayed else "abandoned"
        )
    seat = summary.players.index(player)
    if seat in summary.resigned:
        return Score(table_id, "resigned", 0, summary.places[seat])
    return Score(table_id, "placed", points_for(summary.places, seat), summary.places[seat])
