from collections import Counter

import pytest

from events.table.commands import HandOver, ReissueLink, Resign, RestartTimer, Restore, ReverseExpiry, Undo
from events.table.view import view
from tests.support.games import eventful_game, expired, moved
from tests.support.positions import END_TURN, HOURGLASS, POSTPONE, baltic, bid, fish, play, ring, token


def prompts(history):
    return [view(history, seat)["prompt"] for seat in range(history.table.seats)]


def changed(before, after):
    return [
        seat
        for seat, (old, new) in enumerate(zip(prompts(before), prompts(after), strict=True))
        if old != new
    ]


def test_every_seat_has_a_prompt_and_a_spectator_has_none():
    assert all(isinstance(prompt, str) and prompt for prompt in prompts(baltic()))
    assert view(baltic(), None)["prompt"] is None


def test_an_action_changes_the_movers_prompt_and_a_new_turn_everyones():
    assert changed(baltic(), play(baltic(), fish("hel"))) == [0]
    assert changed(baltic(), play(baltic(), END_TURN)) == [0, 1, 2]


def test_a_turn_that_comes_straight_back_is_new():
    history = play(ring(), bid(1))
    assert changed(history, play(history, POSTPONE)) == [0, 1]


def test_a_rivals_token_leaves_a_prompt_alone_until_a_new_round_of_tokens():
    history = baltic(sea={"hanko": ""}, bag="time time cod")
    called = play(history, END_TURN)
    assert changed(history, called) == [0, 1, 2]
    assert changed(called, moved(called, 1, token("cod", 0))) == [1]
    one_left = play(called, token("cod", 0), token("cod", 0))
    assert changed(one_left, play(one_left, token("cod", 0))) == [0, 1, 2]


def test_a_turned_hourglass_makes_no_bid_stale_but_its_expiry_does():
    turned = moved(ring(seats=3), 1, HOURGLASS)
    assert changed(ring(seats=3), turned) == [1]
    assert changed(turned, expired(turned)) == [0, 1, 2]


def test_an_undo_brings_no_old_prompt_back():
    fished = play(baltic(), fish("hel"))
    undone = fished.after(Undo(0), 0)
    assert changed(fished, undone) == changed(baltic(), undone) == [0, 1, 2]


def test_after_a_restore_no_prompt_of_the_lost_events_recurs():
    backup = baltic()
    lost = [play(backup, *[END_TURN] * turns) for turns in range(4)]
    lost += [play(backup, fish("hel"), *[END_TURN] * turns) for turns in range(4)]
    restored = backup.after(Restore(), backup.last.at + 60_000)
    again = [play(restored, *[END_TURN] * turns) for turns in range(4)]
    assert not {p for history in lost for p in prompts(history)} & {
        p for history in again for p in prompts(history)
    }


@pytest.mark.parametrize("command", [HandOver(0, "easy"), Resign(1), ReissueLink(0), ReverseExpiry(7)])
def test_nothing_else_changes_a_prompt(command):
    history = expired(moved(ring(), 1, HOURGLASS))
    assert changed(history, history.after(command, 0)) == []


def test_nor_does_a_restarted_timer():
    turned = moved(ring(), 1, HOURGLASS)
    assert changed(turned, turned.after(RestartTimer("hourglass"), turned.last.at + 60_000)) == []


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_a_prompt_never_recurs(game):
    for seed in range(5):
        tables = eventful_game(game, 3, seed=seed).positions
        for seat in range(3):
            given = [table.prompt(seat) for table in tables]
            new = [now for before, now in zip([None, *given], given, strict=False) if now != before]
            assert max(Counter(new).values()) == 1
