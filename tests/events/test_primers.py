"""The lessons' positions and scripts, by the rules alone."""

from random import Random

import pytest

from events.primers import PRIMERS
from events.primers.primer import LEARNER
from events.table.commands import Move, Start, Undo
from events.table.history import History


def started(primer, seed=0):
    options = primer.game.options.load(primer.options)
    opened = History.begin("t", f"{seed:064x}", primer.game, primer.seats, options, 0, primer.position)
    return opened.after(Start(("",) * primer.seats, (None,) * primer.seats), 0)


@pytest.mark.parametrize("game", PRIMERS)
def test_whoever_follows_the_script_wins_whatever_the_shuffle_and_the_free_seats_do(game):
    primer = PRIMERS[game]
    for seed in range(40):
        history, dice = started(primer, seed), Random(seed)
        while not history.table.has_ended:
            seat = dice.choice(history.table.waiting_for)
            move = primer.next_move(history, seat)
            assert move or seat != LEARNER
            history = history.after(Move(seat, move or dice.choice(history.table.legal(seat))), 0)
        assert primer.played(history) == len(primer.script)
        assert list(history.table.result.winners) == [LEARNER]


def test_another_move_leaves_the_script_and_undoing_it_returns():
    primer = PRIMERS["mare-balticum"]
    history = started(primer).after(Move(*primer.script[0]), 0)
    strayed = history.after(Move(LEARNER, {"type": "sail", "from": "landsort", "to": "liepaja"}), 0)
    assert (primer.played(history), primer.played(strayed)) == (1, None)
    assert primer.next_move(strayed, LEARNER) is None
    assert primer.played(strayed.after(Undo(LEARNER), 0)) == 1
