import pytest

from events.refusal import Refusal
from events.table.commands import ExpireHourglass, Move, RestartTimer, Restore, ReverseExpiry, Undo
from events.table.timers import CLOCK_MOVES, overdue
from events.table.view import view
from tests.support.games import DAWN, expired, moved
from tests.support.positions import (
    END_TURN,
    HOURGLASS,
    PASS,
    baltic,
    bid,
    fish,
    gang,
    play,
    ring,
    seen,
    token,
)

CLOCK = {"turn_seconds": 60}


def deadlines(history):
    return view(history, None)["deadlines"]


@pytest.fixture
def turned():
    history = moved(ring(), 1, HOURGLASS)
    return history, deadlines(history)["hourglass"]


def test_a_bid_is_in_time_until_the_millisecond_of_the_deadline(turned):
    history, deadline = turned
    assert seen(history.after(Move(0, bid(1)), deadline - 1))["active"] == 1
    with pytest.raises(Refusal, match="deadline has passed"):
        history.after(Move(0, bid(1)), deadline)


def test_the_hourglass_never_runs_out_early_nor_twice(turned):
    history, deadline = turned
    with pytest.raises(Refusal, match="No timer"):
        history.after(ExpireHourglass(), deadline - 1)
    with pytest.raises(Refusal, match="No timer"):
        expired(history).after(ExpireHourglass(), deadline)


def test_an_expiry_is_dated_when_it_was_appended_and_caused_by_no_seat(turned):
    history, deadline = turned
    last = history.after(ExpireHourglass(), deadline + 5000).last
    assert (last.at, last.seat, last.data["command"]) == (deadline + 5000, None, {"type": "expire_hourglass"})


def test_a_deadline_found_more_than_five_seconds_late_starts_again_at_no_cost(turned):
    history, deadline = turned
    assert overdue(history.table, deadline + 5001) == RestartTimer("hourglass")
    with pytest.raises(Refusal):
        history.after(ExpireHourglass(), deadline + 5001)
    with pytest.raises(Refusal):
        history.after(RestartTimer("hourglass"), deadline + 5000)
    restarted = history.after(RestartTimer("hourglass"), deadline + 5001)
    assert (seen(restarted), deadlines(restarted)["hourglass"]) == (seen(history), deadline + 20_001)


def test_a_restore_is_logged_whatever_is_overdue_and_leaves_it_overdue(turned):
    history, deadline = turned
    restored = history.after(Restore(), deadline + 60_000)
    assert restored.last.type == "TableRestored"
    assert overdue(restored.table, deadline + 60_000) == RestartTimer("hourglass")


def test_time_never_decreases_even_if_the_clock_does():
    assert ring().after(Move(0, PASS), DAWN - 9000).last.at == DAWN


def test_a_reversed_expiry_gives_that_bandit_back_once():
    lost = expired(moved(ring(gang(1, 0, 0, 1)), 1, HOURGLASS))
    returned = lost.after(ReverseExpiry(lost.last.seq), 0)
    assert tuple(seen(returned)["gangs"][0]["home"].values()) == (1, 0, 0, 1)
    for seq in (lost.last.seq, lost.last.seq - 1):
        with pytest.raises(Refusal, match="no such expiry"):
            returned.after(ReverseExpiry(seq), 0)


def test_there_is_no_turn_clock_unless_the_table_has_one():
    assert deadlines(play(baltic(), END_TURN)) == {"hourglass": None, "turn": None}


def test_the_turn_clock_is_refilled_by_a_new_turn_and_not_by_an_action_or_an_undo():
    history = play(baltic(options=CLOCK), fish("hel")).after(Undo(0), DAWN + 900)
    assert deadlines(history)["turn"] == DAWN + 60_000
    assert deadlines(play(history, END_TURN))["turn"] == DAWN + 61_000


def test_the_clock_moves_only_once_it_has_run_out_and_only_for_a_waiting_seat():
    history = ring(options=CLOCK)
    for move, now in [
        (Move(0, PASS, "clock"), 59_999),
        (Move(1, HOURGLASS, "clock"), 60_000),
        (Move(0, PASS), 60_000),
    ]:
        with pytest.raises(Refusal):
            history.after(move, DAWN + now)
    first = history.step(Move(0, PASS, "clock"), DAWN + 60_000)[0]
    assert (first.seat, first.data["by"]) == (0, "clock")


def test_one_clock_covers_a_round_of_tokens():
    history = play(baltic(options=CLOCK, sea={"hanko": ""}, bag="time cod"), END_TURN)
    deadline = deadlines(history)["turn"]
    history = moved(history, 1, token("cod", 1))
    for seat in (0, 2):
        assert (deadlines(history)["turn"], overdue(history.table, deadline)) == (deadline, CLOCK_MOVES)
        history = history.after(Move(seat, token("cod", 0), "clock"), deadline)
    assert deadlines(history)["turn"] == deadline + 60_000


def test_an_outage_restarts_the_turn_clock_and_plays_nothing():
    history, now = baltic(options=CLOCK), DAWN + 86_400_000
    with pytest.raises(Refusal):
        history.after(Move(0, END_TURN, "clock"), now)
    history = history.after(overdue(history.table, now), now)
    assert (deadlines(history)["turn"], overdue(history.table, now)) == (now + 60_000, None)


@pytest.mark.parametrize(
    ("turned_at", "first"), [(44_999, ExpireHourglass()), (45_000, ExpireHourglass()), (45_001, CLOCK_MOVES)]
)
def test_of_two_overdue_timers_the_earlier_comes_first_and_the_hourglass_on_a_tie(turned_at, first):
    history = moved(ring(options=CLOCK), 1, HOURGLASS, after_ms=turned_at)
    assert overdue(history.table, DAWN + 61_000) == first
    assert deadlines(history)["turn"] == DAWN + 60_000


def test_the_end_stops_every_timer():
    history = play(moved(play(ring(options=CLOCK), PASS), 0, HOURGLASS), PASS)
    assert deadlines(history) == {"hourglass": None, "turn": None}
