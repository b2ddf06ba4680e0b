"""Small seeded samples that catch a bot gone wrong. tests/benchmarks/strength.py measures."""

import pytest

from events.games import GAMES
from tests.benchmarks.arena import Record, easy, match, strong
from tests.benchmarks.opponents import at_random, bid_one
from tests.benchmarks.strength import HEURISTICS, TRICKS
from tests.events.bots.positions import BLACKROCK, MARE


@pytest.mark.parametrize("game", GAMES)
def test_easy_beats_random_players(game):
    assert match(game, 3, easy, at_random, 12).rate >= 0.9


@pytest.mark.parametrize(("game", "futures"), [(MARE, 0), (BLACKROCK, 30)])
def test_strong_outscores_easy_and_a_heuristic_written_another_way(game, futures):
    for rival in (easy, HEURISTICS[game]):
        assert match(game, 3, strong(futures), rival, 6).lead > 0


@pytest.mark.parametrize(
    ("game", "futures", "trick", "seats"),
    [
        (game, futures, trick, seats)
        for game, futures in ((MARE, 0), (BLACKROCK, 24))
        for trick in TRICKS[game]
        for seats in GAMES[game].seats
    ],
)
def test_a_cheap_trick_falls_behind(game, futures, trick, seats):
    assert match(game, seats, trick, strong(futures), 3 if trick is bid_one else 1).lead < 0


def test_the_interval_is_wilsons():
    assert Record(games=100, wins=50).interval == pytest.approx((0.4038, 0.5962), abs=1e-4)
