"""Small seeded samples that catch a bot gone wrong. tests/benchmarks/strength.py measures."""

import pytest

from events.bots import BRAINS
from events.games import GAMES
from tests.benchmarks.arena import Record, easy, gentle, match, medium, strong
from tests.benchmarks.opponents import at_random, bid_one, one_harbour
from tests.benchmarks.strength import CHILDREN, HEURISTICS, TRICKS
from tests.events.bots.positions import BLACKROCK, MARE


@pytest.mark.parametrize("game", GAMES)
def test_easy_beats_random_players(game):
    assert match(game, 3, easy, at_random, 12).rate >= 0.9


@pytest.mark.parametrize("game", GAMES)
def test_a_child_outscores_gentle_and_medium_outscores_easy(game):
    assert match(game, 3, CHILDREN[game], gentle, 12).lead > 0
    assert match(game, 3, medium, easy, 9).lead > 0


@pytest.mark.parametrize("game", GAMES)
def test_strong_outscores_easy_and_a_heuristic_written_another_way(game, monkeypatch):
    monkeypatch.setattr(type(BRAINS[game].evaluator(GAMES[game], ())), "strong_effort", 0.1)
    for rival in (easy, HEURISTICS[game]):
        assert match(game, 3, strong(None), rival, 3).lead > 0


@pytest.mark.parametrize(
    ("game", "polls", "trick", "seats"),
    [
        (game, polls, trick, seats)
        for game, polls in ((MARE, 0), (BLACKROCK, 2))
        for trick in TRICKS[game]
        for seats in GAMES[game].seats
    ],
)
def test_a_cheap_trick_falls_behind(game, polls, trick, seats):
    assert match(game, seats, trick, strong(polls), 3 if trick in (bid_one, one_harbour) else 1).lead < 0


def test_the_interval_is_wilsons():
    assert Record(games=100, wins=50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
