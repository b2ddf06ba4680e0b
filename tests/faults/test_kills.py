"""A short run of the harness that kills and freezes, and proof that it would notice a loss."""

from collections import Counter
from dataclasses import replace

import pytest

from tests.faults.kills import run, settings
from tests.faults.ledger import Game, Sent, check_record, check_words
from tests.faults.mishaps import schedule
from tests.faults.organiser import check_night
from tests.support.api import ok
from tests.support.disputes import PASS, record
from tests.support.push import running_push_service
from tests.support.signing import KEYS, keyed_table
from tests.support.tournaments import Night


def test_a_kill_and_a_freeze_of_each_part_lose_nothing(start_server):
    with running_push_service() as push:
        tally = run(start_server(env=settings(push)), push, schedule(8, 0, freeze_seconds=[0.2]), tables=3)
    assert tally["records verified"] >= 5
    assert tally["timers fired"] + tally["timers restarted"] + tally["timers given time back"] > 4
    for kind in ("signatures", "moves from a page", "pages that ended as fresh ones", "notes", "rounds"):
        assert tally[kind], kind
    assert tally["notices of an end"]
    assert tally["devices let in"] == tally["pauses"] > 0


def test_a_seed_repeats_its_faults():
    faults = schedule(304, seed=7)
    assert faults[:300] == schedule(300, seed=7) != schedule(300, seed=8)
    assert [*Counter(fault.kind for fault in faults).values()] == [38] * 8


def test_the_harness_notices_a_wrong_move_or_signature_and_a_timer_that_never_fired(api):
    table, key = keyed_table(api, "blackrock-city", 2), ok(api.get("/server"))["public_key"]
    told = []
    while waiting := table.view()["waiting_for"]:
        seat = waiting[0]
        signed = KEYS[seat].signed(table.view(seat), PASS)
        told.append(Sent(seat, PASS, table.move(seat, PASS, signed=signed)["receipt"], signed["signature"]))

    def check(moves, awaited=()):
        return check_record(Game(table.id, None, [], moves, awaited), record(table), key)

    assert check(told)["signatures"] == len(told)
    never_stored = Sent(0, PASS, None, "0" * 128, acknowledged=False)
    in_doubt = [replace(told[0], receipt=None, acknowledged=False), never_stored, *told[1:]]
    assert check(in_doubt)["moves acknowledged"] == len(told) - 1
    for wrong in ([*told, told[-1]], told[1:], [*told, replace(never_stored, acknowledged=True)]):
        with pytest.raises(AssertionError, match="lost or doubled"):
            check(wrong)
    with pytest.raises(AssertionError, match="a signature"):
        check([replace(told[0], signature="0" * 128), *told[1:]])
    with pytest.raises(AssertionError, match="timer of"):
        check(told, [("hourglass", table.events()[-1]["at"], 0)])


@pytest.mark.parametrize(
    ("names", "notes", "chat", "what"),
    [
        (["Ann", "Ann"], ["a note"], "heard", "a player"),
        (["Ann", "Bo"], [], "heard", "a note"),
        (["Ann", "Bo"], ["a note", "a note"], "heard", "a note"),
        (["Ann", "Bo"], ["a note"], "doubtful", "a line"),
        (["Ann", "Bo"], ["a note"], "heard doubtful doubtful", "a line"),
    ],
)
def test_the_harness_notices_lost_and_doubled_words(names, notes, chat, what):
    game = Game(
        "id", None, [], names=["Ann", "Bo"], notes=["a note"], chat={"heard": True, "doubtful": False}
    )
    for sound in ("heard", "heard doubtful"):
        assert check_words(game, game.names, game.notes, sound)["lines of chat"] == 1
    with pytest.raises(AssertionError, match=f"lost or doubled {what}"):
        check_words(game, names, notes, chat)


def test_the_harness_notices_a_lost_join_and_a_doubled_round(api):
    night = Night.opened(api, 2)
    rounds = [{table.id: table.players for table in night.play_round()}]
    ended = ok(night.by_host("end"))
    check_night(ended, ["Ann", "Bo"], rounds)
    with pytest.raises(AssertionError, match="a join"):
        check_night(ended, ["Ann", "Bo", "Cy"], rounds)
    with pytest.raises(AssertionError, match="a round"):
        check_night(ended | {"rounds": ended["rounds"] * 2}, ["Ann", "Bo"], rounds)
