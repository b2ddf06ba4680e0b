import subprocess
import sys
from dataclasses import replace
from random import Random

import msgspec
import pytest

from events import games
from events.bots import BRAINS, choose
from events.bots.registry import evaluator_at
from events.games import GAMES
from events.table.facts import BOT_LEVELS
from events.table.view import Log, view
from tests.benchmarks.arena import (
    EXTRA_RULES,
    asked,
    bot,
    easy,
    gentle,
    medium,
    played,
    played_on,
    polls,
    strong,
)
from tests.events.bots.positions import BLACKROCK, MARE, branched, easy_game
from tests.support.games import moved, random_game, started
from tests.support.servers import ROOT

TABLES = [(game.id, seats) for game in GAMES.values() for seats in game.seats]


def test_every_game_has_a_brain():
    assert BRAINS.keys() == GAMES.keys()


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_bots_move_legally_wherever_random_play_leads_and_in_a_branch_from_there(game, seats):
    dice = Random(seats)
    options = EXTRA_RULES if game == MARE and seats != 4 else None
    histories = list(random_game(game, seats, options, seed=seats))[:-1]
    for number, history in enumerate(histories):
        for seat in history.table.waiting_for:
            assert asked(easy, history, dice, seat) in history.table.legal(seat)
            assert asked(gentle, history, dice, seat) in history.table.legal(seat)
            if number < 8 or number % 20 == 0:
                assert asked(medium, history, dice, seat) in history.table.legal(seat)
                assert asked(strong(3), history, dice, seat) in history.table.legal(seat)
                assert asked(strong(3), branched(history), dice, seat) in history.table.legal(seat)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_games_of_bots_are_played_out_rather_than_stalled_or_passed_away(game, seats):
    for seed, level in enumerate(["easy", "easy", "easy", "gentle", "medium"]):
        table = played(game, [bot(level)] * seats, seed).table
        assert 3 < table.state.round < 30
        assert max(table.result.scores) > 5


@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_a_branch(game):
    branch = branched(easy_game(game)[30])
    *_, last = played_on(branch, [strong(1), easy, easy], Random(0))
    assert last.table.status == "finished"


@pytest.mark.parametrize("player", [gentle, easy, medium, strong(0), strong(8)])
@pytest.mark.parametrize("seats", GAMES[BLACKROCK].seats)
def test_a_bot_does_not_pass_a_game_away_for_a_shared_win(player, seats):
    for seed in range(5):
        history = started(BLACKROCK, seats, seed=seed)
        for seat in range(seats - 1):
            history = moved(history, seat, {"type": "pass"})
        assert asked(player, history, Random(seed))["type"] == "bid"


def test_a_bot_answers_while_the_hourglass_runs():
    history = moved(started(BLACKROCK, 2), 1, {"type": "hourglass"})
    assert asked(strong(20), history, Random(0)) in history.table.legal(0)


@pytest.mark.parametrize("level", BOT_LEVELS)
def test_a_bot_is_not_asked_out_of_turn(level):
    history = started(BLACKROCK, 2)
    with pytest.raises(ValueError, match="waiting for"):
        choose(level, view(history, 1), Log(history, 1), Random(0), polls(5))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("allowed", [0, 2])
def test_the_strong_bot_stops_at_the_first_no(game, allowed):
    history, answers = easy_game(game)[21], iter([True] * allowed + [False])
    seat = history.table.waiting_for[0]
    move = choose("strong", view(history, seat), Log(history, seat), Random(0), answers.__next__)
    assert move in history.table.legal(seat)
    assert list(answers) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_strong_bot_stops_by_itself_and_repeats_itself(game):
    history = easy_game(game)[20]
    assert asked(strong(None), history, Random(1)) == asked(strong(None), history, Random(1))


@pytest.mark.parametrize("game", GAMES)
def test_the_medium_bot_never_searches(game, monkeypatch):
    monkeypatch.setattr(type(BRAINS[game].evaluator(GAMES[game], ())), "search", None)
    assert played(game, [medium] * 3, 0).table.status == "finished"


@pytest.mark.parametrize("game", GAMES)
def test_bots_think_by_the_tables_own_rules_and_not_the_latest(game, monkeypatch):
    def forbidden(*arguments):
        raise AssertionError("these are the rules of another version")

    history = easy_game(game)[20]
    later = replace(GAMES[game], rules_version=2, decide=forbidden, evolve=forbidden, legal=forbidden)
    monkeypatch.setattr(games, "EDITIONS", (*games.EDITIONS, later))
    monkeypatch.setitem(GAMES, game, later)
    for player in (gentle, easy, medium, strong(3)):
        assert asked(player, history, Random(0)) in history.table.legal(history.table.waiting_for[0])

    seat, created = history.table.waiting_for[0], history.events[0]
    log = [
        msgspec.structs.replace(created, data=created.data | {"rules_version": 2}),
        *Log(history, seat)[1:],
    ]
    with pytest.raises(AssertionError, match="another version"):
        choose("strong", view(history, seat), log, Random(0), polls(3))


def test_the_server_starts_without_numpy():
    program = "import sys, service.cli, service.jobs.worker, viewer.app; sys.exit('numpy' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True, cwd=ROOT)


@pytest.mark.parametrize("player", [gentle, easy, medium, strong(0)])
def test_a_caller_may_change_the_move_it_is_given(player):
    history = moved(moved(started(BLACKROCK, 2), 0, {"type": "postpone"}), 1, {"type": "postpone"})
    asked(player, history, Random(0)).clear()
    assert asked(player, history, Random(0)) in history.table.legal(0)


@pytest.mark.parametrize("game", GAMES)
def test_expected_scores_late_in_a_game_are_near_the_real_ones(game):
    misses = []
    for seed in range(5):
        last = played(game, [easy] * 3, seed)
        table = last.until(len(last.events) * 19 // 20).table
        misses += abs(evaluator_at(table).values([table.state]).scores[0] - last.table.result.scores).tolist()
    assert sum(misses) / len(misses) < 2.5
