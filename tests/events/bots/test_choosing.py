from random import Random

import pytest

from events.bots import BRAINS, choose, standing
from events.bots.futures import Futures
from events.bots.search import WORK, best_move
from events.games import GAMES
from events.table.commands import Abandon
from events.table.history import History
from events.table.view import Log, view
from tests.benchmarks.arena import asked, easy, played, played_on, polls, strong
from tests.events.bots.positions import BLACKROCK, EXTRA_RULES, MARE, branched, easy_game
from tests.support.games import DAWN, moved, random_game, started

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
            if number < 8 or number % 20 == 0:
                assert asked(strong(3), history, dice, seat) in history.table.legal(seat)
                assert asked(strong(3), branched(history), dice, seat) in history.table.legal(seat)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_games_of_bots_are_played_out_rather_than_stalled_or_passed_away(game, seats):
    for seed in range(3):
        table = played(game, [easy] * seats, seed).table
        assert 3 < table.state.round < 30
        assert max(table.result.scores) > 5


@pytest.mark.parametrize("game", GAMES)
def test_bots_finish_a_branch(game):
    branch = branched(easy_game(game)[30])
    *_, last = played_on(branch, [strong(1), easy, easy], Random(0))
    assert last.table.status == "finished"


@pytest.mark.parametrize("player", [easy, strong(0), strong(80)])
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


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_a_bot_is_not_asked_out_of_turn(level):
    history = started(BLACKROCK, 2)
    with pytest.raises(ValueError, match="waiting for"):
        choose(level, view(history, 1), Log(history, 1), Random(0), polls(5))


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("allowed", [0, 5])
def test_the_strong_bot_stops_at_the_first_no(game, allowed):
    history, answers = easy_game(game)[20], iter([True] * allowed + [False])
    seat = history.table.waiting_for[0]
    move = choose("strong", view(history, seat), Log(history, seat), Random(0), answers.__next__)
    assert move in history.table.legal(seat)
    assert list(answers) == []


@pytest.mark.parametrize("game", GAMES)
def test_the_strong_bot_stops_by_itself_and_repeats_itself(game):
    history = easy_game(game)[20]
    seat = history.table.waiting_for[0]
    twice = [Futures(view(history, seat), Log(history, seat), Random(1)) for _ in range(2)]
    assert best_move(twice[0], polls(None)) == best_move(twice[1], polls(None))
    assert 0 < twice[0].work == twice[1].work < 1.1 * WORK


@pytest.mark.parametrize("player", [easy, strong(0)])
def test_a_caller_may_change_the_move_it_is_given(player):
    history = moved(moved(started(BLACKROCK, 2), 0, {"type": "postpone"}), 1, {"type": "postpone"})
    asked(player, history, Random(0)).clear()
    assert asked(player, history, Random(0)) in history.table.legal(0)


@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_standing_begins_level_and_ends_at_the_scores(game, seats):
    histories = list(random_game(game, seats, seed=1))
    assert len(set(standing(histories[0]))) == 1
    assert all(len(points := standing(history)) == seats and min(points) >= 0 for history in histories)
    assert standing(histories[-1]) == histories[-1].table.result.scores


@pytest.mark.parametrize("game", GAMES)
def test_standing_late_in_a_game_is_near_the_scores(game):
    misses = []
    for seed in range(5):
        last = played(game, [easy] * 3, seed)
        late = standing(last.until(len(last.events) * 19 // 20))
        misses += [abs(guess - score) for guess, score in zip(late, last.table.result.scores, strict=True)]
    assert sum(misses) / len(misses) < 2.5


def test_an_open_table_has_no_standing_and_an_abandoned_one_keeps_its_last():
    rules = GAMES[MARE]
    assert standing(History.begin("t", "0" * 64, rules, 3, rules.options.load({}), DAWN)) == ()
    history = easy_game(MARE)[60]
    assert standing(history.after(Abandon("idle"), history.last.at)) == standing(history)
