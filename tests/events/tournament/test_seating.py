"""Seating, for every number of people that a tournament can have."""

from collections import Counter
from itertools import combinations
from random import Random

import pytest

from events.games import GAMES
from events.tournament import facts, grouping
from events.tournament.seating import next_seating, table_sizes
from events.tournament.standings import standings
from tests.support.tournament_rounds import Evening, pairs

FORMATS = [(game.id, size) for game in GAMES.values() for size in game.seats]


@pytest.mark.parametrize(("game", "wanted"), FORMATS)
def test_tables_are_even_and_need_a_bot_only_when_all_the_people_are_too_few(game, wanted):
    seats = GAMES[game].seats
    for people in range(2, 65):
        sizes = table_sizes(people, wanted, seats[0])
        assert sum(sizes) == people
        assert max(sizes) - min(sizes) <= 1
        assert all(size in seats for size in sizes) or sizes == [people] < [seats[0]]
        # One more table would keep to the size that was asked for, so it must be one that needs a bot.
        assert max(sizes) <= wanted or people // (len(sizes) + 1) < seats[0]
        assert (len(sizes) - 1) * wanted < people


@pytest.mark.parametrize("people", range(2, 65))
def test_everyone_gets_one_seat_and_no_swap_would_make_a_round_better(people, monkeypatch):
    monkeypatch.setattr(grouping, "EFFORT", 500)  # None of this rests on the length of the search.
    dice = Random(people)
    game, size = dice.choice(FORMATS)
    evening = Evening(game, size, people)
    for _ in range(3):
        met, starts = evening.meetings(), Counter(one.players[0] for one in evening.summaries.values())
        points = {row.player: row.points for row in standings(evening.tournament, evening.summaries)}
        tables = evening.play_round(dice)

        def badness(tables, met=met, points=points):
            gaps = ((points[one] - points[other]) ** 2 for one, other in pairs(tables))
            return sum(met[pair] for pair in pairs(tables)), sum(gaps)

        assert sorted(player for table in tables for player in table) == sorted(evening.tournament.players)
        assert sorted(map(len, tables), reverse=True) == table_sizes(people, size, GAMES[game].seats[0])
        assert all(starts[table[0]] == min(starts[player] for player in table) for table in tables)
        for here, there in combinations(tables, 2):
            one, other = dice.choice(here), dice.choice(there)
            swapped = [{*here} ^ {one, other}, {*there} ^ {one, other}]
            assert badness(swapped) >= badness([here, there])


@pytest.mark.parametrize("seed", range(10))
def test_sixteen_at_tables_of_four_meet_nobody_twice_in_three_rounds(seed):
    evening, dice = Evening("mare-balticum", 4, 16), Random(seed)
    for _ in range(3):
        evening.play_round(dice)
    assert Counter(evening.meetings().values()) == {1: 3 * 4 * 6}


def test_winners_meet_winners_and_the_leaders_have_the_first_table():
    evening, dice = Evening("blackrock-city", 2, 8), Random(0)
    for _ in range(3):
        rows = standings(evening.tournament, evening.summaries)
        points = {row.player: row.points for row in rows}
        tables = evening.play_round(dice)
        assert all(points[one] == points[other] for one, other in tables)
        assert points[tables[0][0]] == rows[0].points


def test_four_at_one_table_each_start_once_in_four_rounds():
    evening, dice = Evening("mare-balticum", 4, "ABCD"), Random(0)
    assert sorted(evening.play_round(dice)[0][0] for _ in range(4)) == [*"ABCD"]


def test_those_who_sit_out_or_have_left_are_not_seated_and_a_latecomer_is():
    evening, dice = Evening("blackrock-city", 4, "ABCD"), Random(0)
    evening.play_round(dice)
    evening.happen(facts.AttendanceChanged(0, "A", "sitting_out"))
    evening.happen(facts.AttendanceChanged(0, "B", "left"))
    evening.happen(facts.PlayerJoined(0, "E"))
    (table,) = next_seating(evening.tournament, evening.summaries, dice)
    assert sorted(table) == [*"CDE"]
