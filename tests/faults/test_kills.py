"""A short run of the kill harness, and proof that it would notice a loss."""

import pytest

from tests.faults.kills import VICTIMS, run
from tests.faults.players import Game, check_game
from tests.support.api import ok
from tests.support.disputes import PASS, record


def test_one_kill_of_each_kind_loses_nothing(start_server):
    tally = run(start_server(env={"TIMEGLAS_RATE_LIMITS": "off"}), kills=len(VICTIMS), tables=3)
    assert tally["games verified"] >= 3
    assert tally["timers fired"] + tally["timers restarted"] > len(VICTIMS)


def test_the_harness_notices_a_lost_move_a_doubled_one_and_a_timer_that_never_fired(api):
    table, key = api.table("blackrock-city", 2), ok(api.get("/server"))["public_key"]
    told = []
    while waiting := table.view()["waiting_for"]:
        told.append((waiting[0], PASS, table.move(waiting[0], PASS)["receipt"]))

    def check(acknowledged, awaited=()):
        return check_game(Game(table.id, None, [], acknowledged, awaited), record(table), key)

    assert check(told) == []
    for wrong in ([*told, told[-1]], told[1:]):
        with pytest.raises(AssertionError, match="lost or doubled"):
            check(wrong)
    with pytest.raises(AssertionError, match="timer of"):
        check(told, [("hourglass", table.events()[-1]["at"])])
