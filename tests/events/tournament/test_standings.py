from itertools import product

import pytest
from msgspec.structs import replace

from events.games import GAMES
from events.tournament import facts
from events.tournament.standings import points_for, standings
from events.tournament.summary import TableSummary, places
from tests.support.games import finished_game
from tests.support.tournament_rounds import Evening


def table(evening):
    return [(row.rank, row.player, row.points) for row in standings(evening.tournament, evening.summaries)]


@pytest.mark.parametrize(
    ("placed", "points"),
    [
        ((1, 2), [12, 0]),
        ((1, 2, 3), [12, 6, 0]),
        ((4, 3, 2, 1), [0, 4, 8, 12]),
        ((1, 2, 3, 4, 5), [12, 9, 6, 3, 0]),
        ((1, 1, 3, 3, 3), [10.5, 10.5, 3, 3, 3]),
    ],
)
def test_points_go_by_place(placed, points):
    assert [points_for(placed, seat) for seat in range(len(placed))] == points


@pytest.mark.parametrize("seats", range(2, 6))
def test_a_seat_is_worth_six_points_at_any_table_however_it_ends(seats):
    for scores in product(range(seats), repeat=seats):
        placed = tuple(1 + sum(other > score for other in scores) for score in scores)
        assert sum(points_for(placed, seat) for seat in range(seats)) == 6 * seats


def test_ties_go_to_more_wins_then_to_stronger_opponents_and_then_stand():
    evening = Evening("mare-balticum", 3, "ABCDEFGH")
    for players in ("ABC", "DBA", "DEF"):
        evening.finish(*evening.seat(players), players, (1, 2, 3))
    # A has a win, which B has not. C met A and B (12 on average), and F met D and E (15).
    assert table(evening) == [
        *[(1, "D", 24), (2, "A", 12), (3, "B", 12), (4, "E", 6)],
        *[(5, "F", 0), (6, "C", 0), (7, "G", 0), (7, "H", 0)],
    ]


def test_each_way_for_a_game_not_to_count():
    evening = Evening("blackrock-city", 2, "AB")
    annulled, abandoned, resigned, absent, _deleted, pending = (evening.seat("AB")[0] for _ in range(6))
    evening.finish(annulled, "AB", (1, 2), annulled=True)
    evening.summaries[abandoned] = TableSummary("abandoned", ("A", "B"))
    evening.finish(resigned, "AB", (2, 2), resigned=(0, 1))
    evening.finish(absent, ("B", "a bot"), (2, 1))
    evening.summaries[pending] = TableSummary("playing", ("A", "B"))
    first = next(row for row in standings(evening.tournament, evening.summaries) if row.player == "A")
    outcomes = ["annulled", "abandoned", "resigned", "absent", "deleted", "pending"]
    assert ([score.outcome for score in first.scores], first.games) == (outcomes, 1)
    assert table(evening) == [(1, "A", 0), (1, "B", 0)]


def test_someone_who_leaves_keeps_their_row_only_if_they_have_had_a_seat():
    evening = Evening("blackrock-city", 2, "ABC")
    evening.finish(*evening.seat("AB"), "AB", (1, 2))
    for player in "AC":
        evening.happen(facts.AttendanceChanged(0, player, "left"))
    assert table(evening) == [(1, "A", 12), (2, "B", 0)]


@pytest.mark.parametrize("game", GAMES)
def test_places_follow_the_games_own_result_and_whoever_resigned_is_last(game):
    history = finished_game(game, 4)
    ended = history.table
    placed, scores = places(ended), ended.result.scores
    assert tuple(seat for seat in range(4) if placed[seat] == 1) == ended.result.winners
    assert all(placed[a] < placed[b] for a, b in product(range(4), repeat=2) if scores[a] > scores[b])
    winner = ended.result.winners[0]
    without = places(replace(ended, resigned=(winner,)))
    assert (without[winner], min(without), without.count(4)) == (4, 1, 1)

    progress = [ended.game.progress(history.until(step[0].seq).table.state) for step in history.steps()[1:]]
    assert 0 == progress[0] < progress[-1] <= 100
