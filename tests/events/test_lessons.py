"""The lessons' positions and scripts, by the rules alone."""

from random import Random

import pytest

from events.lessons import LESSONS
from events.lessons.lesson import LEARNER
from events.table.commands import Move, Start, Undo
from events.table.history import History


def started(lesson, seed=0):
    options = lesson.game.options.load(lesson.options)
    opened = History.begin("t", f"{seed:064x}", lesson.game, lesson.seats, options, 0, lesson.position)
    return opened.after(Start(("",) * lesson.seats, (None,) * lesson.seats), 0)


@pytest.mark.parametrize("game", LESSONS)
def test_whoever_follows_the_script_wins_whatever_the_shuffle_and_the_free_seats_do(game):
    lesson = LESSONS[game]
    for seed in range(40):
        history, dice = started(lesson, seed), Random(seed)
        while not history.table.has_ended:
            seat = dice.choice(history.table.waiting_for)
            move = lesson.next_move(history, seat)
            assert move or seat != LEARNER
            history = history.after(Move(seat, move or dice.choice(history.table.legal(seat))), 0)
        assert lesson.played(history) == len(lesson.script)
        assert list(history.table.result.winners) == [LEARNER]


def test_another_move_leaves_the_script_and_undoing_it_returns():
    lesson = LESSONS["mare-balticum"]
    history = started(lesson).after(Move(*lesson.script[0]), 0)
    strayed = history.after(Move(LEARNER, {"type": "sail", "from": "landsort", "to": "liepaja"}), 0)
    assert (lesson.played(history), lesson.played(strayed)) == (1, None)
    assert lesson.next_move(strayed, LEARNER) is None
    assert lesson.played(strayed.after(Undo(LEARNER), 0)) == 1
