from itertools import islice
from random import Random

import msgspec
import pytest

from events.bots.analysis import MOST_TURNING_POINTS, Judgement, advise, judge, moves_to_judge, turning_points
from events.games import GAMES
from events.table.commands import Undo
from events.table.view import Log, view
from tests.benchmarks.arena import asked, polls, strong
from tests.benchmarks.blunders import analysed, planted_games
from tests.events.bots.positions import BLACKROCK, MARE, branched, easy_game
from tests.support.games import finished_game, moved, started


def judgement(seq, lost, noise=0.5):
    return Judgement(seq, 0, {"type": "pass"}, {"type": "postpone"}, lost, noise)


def test_turning_points_are_the_costliest_few_in_the_order_of_play():
    points = turning_points([None, *(judgement(seq, lost=seq) for seq in range(20, 0, -1))])
    assert [point.seq for point in points] == list(range(21 - MOST_TURNING_POINTS, 21))


def test_nothing_within_its_noise_is_flagged():
    assert turning_points([judgement(1, lost=4, noise=4), judgement(2, lost=0.4)]) == []


@pytest.mark.parametrize("game", GAMES)
def test_a_planted_blunder_is_judged_a_mistake_with_a_legal_alternative(game):
    for history, seq in islice(planted_games(game), 2):
        verdict = judge(history, seq, Random(0), polls(None), effort=0.3)
        assert verdict.is_mistake
        assert (verdict.seat, verdict.played) == (
            history.events[seq - 1].seat,
            history.events[seq - 1].data["move"],
        )
        assert verdict.preferred in history.until(seq - 1).table.legal(verdict.seat)
        assert msgspec.json.decode(msgspec.json.encode(verdict), type=Judgement) == verdict


@pytest.mark.parametrize(("game", "games"), [(MARE, 1), (BLACKROCK, 2)])
def test_a_planted_blunder_is_among_the_turning_points(game, games):
    for history, seq in islice(planted_games(game), games):
        assert seq in [point.seq for point in analysed(history, effort=0.1)]


def test_the_strong_bots_own_moves_are_no_mistakes():
    for history in easy_game(BLACKROCK)[:20:4]:
        after = moved(history, history.table.waiting_for[0], asked(strong(300), history, Random(1)))
        assert not judge(after, history.last.seq + 1, Random(2), polls(None), 0.5).is_mistake


def test_undone_and_forced_moves_are_not_judged():
    history = next(h for h in easy_game(MARE) if h.table.state.phase == "actions")
    sail = history.table.legal(0)[0]
    again = moved(moved(history, 0, sail).after(Undo(0), 0), 0, sail)
    assert moves_to_judge(again) == [*moves_to_judge(history), again.last.seq]

    whole = easy_game(MARE)[-1]
    skipped = [e for e in whole.events if "move" in e.data and e.seq not in moves_to_judge(whole)]
    assert skipped
    assert all(len(whole.until(event.seq - 1).table.legal(event.seat)) == 1 for event in skipped)


def test_only_a_choice_gets_a_judgement():
    history = moved(started(BLACKROCK, 2), 1, {"type": "hourglass"})
    assert moves_to_judge(history) == []
    assert {judge(history, seq, Random(0), polls(None)) for seq in range(-1, history.last.seq + 2)} == {None}


def test_a_judgement_that_is_stopped_early_gives_no_figure():
    history, seq = next(planted_games(MARE))
    assert judge(history, seq, Random(0), polls(10)) is None


@pytest.mark.parametrize("game", GAMES)
def test_random_play_and_branches_can_be_judged(game):
    history = finished_game(game, 3, seed=4)
    seqs = moves_to_judge(history)
    branch = branched(history.until(seqs[len(seqs) // 2]))
    seat = branch.table.waiting_for[0]
    branch = moved(branch, seat, branch.table.legal(seat)[0])
    for judged, seq in [(history, seq) for seq in seqs[:: len(seqs) // 8]] + [
        (branch, *moves_to_judge(branch))
    ]:
        verdict = judge(judged, seq, Random(0), polls(None), effort=0.05)
        assert verdict.lost >= 0
        assert (verdict.lost == 0) == (verdict.preferred == verdict.played)


@pytest.mark.parametrize("game", GAMES)
def test_advice_is_the_strong_bots_move(game):
    history = easy_game(game)[25]
    seat = history.table.waiting_for[0]
    advice = advise(view(history, seat), Log(history, seat), Random(5), polls(30))
    assert (advice.seat, advice.move) == (seat, asked(strong(30), history, Random(5)))
