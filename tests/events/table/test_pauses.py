"""Pauses, and time that is given back."""

import pytest

from events.games import GAMES
from events.record.verifying import verify_record
from events.refusal import Refusal
from events.table.commands import GiveTimeBack, HandOver, Move, Pause, Resign, Resume, Undo
from events.table.pausing import is_unattended
from events.table.timers import overdue, time_owed
from events.table.variation import Ply, for_variation, played
from events.table.view import view
from tests.support.games import DAWN, eventful_game, expired, moved
from tests.support.positions import END_TURN, HOURGLASS, PASS, baltic, bid, fish, play, ring
from tests.support.records import SERVER, record_of, verdict

CLOCK = {"turn_seconds": 60}
ASKED, UNATTENDED = Pause("asked"), Pause("unattended")
DAY = 86_400_000


def deadlines(history):
    return tuple(view(history, None)["deadlines"].values())


def by_the_clock(history, *moves):
    for move in moves:
        table = history.table
        history = history.after(Move(table.waiting_for[0], move, "clock"), table.turn_deadline)
    return history


@pytest.fixture
def deserted():
    """Each captain's clock has run out once, and the first is awaited again."""
    return by_the_clock(baltic(options=CLOCK), END_TURN, END_TURN, END_TURN)


def test_while_a_pause_lasts_no_timer_runs_and_no_move_is_taken():
    history = play(baltic(options=CLOCK), fish("hel")).after(ASKED, DAWN + 20_000)
    seen = view(history, 0)
    assert (seen["paused"], seen["legal"], seen["can_undo"]) == (True, [], False)
    assert overdue(history.table, DAWN + DAY) is None
    for command in (Move(0, END_TURN), Undo(0), ASKED):
        with pytest.raises(Refusal, match="is paused"):
            history.after(command, DAWN + 30_000)
    resumed = history.after(Resume(), DAWN + DAY)
    assert deadlines(resumed) == (None, DAWN + DAY + 40_000)
    assert (view(resumed, 0)["paused"], view(resumed, 0)["can_undo"]) == (False, True)
    with pytest.raises(Refusal, match="not paused"):
        resumed.after(Resume(), DAWN + DAY)


@pytest.mark.parametrize("stop_the_sand", [expired, lambda history: moved(history, 0, bid(1))])
def test_a_pause_begins_in_the_step_that_stops_the_sand(stop_the_sand):
    turned = moved(ring(options=CLOCK), 1, HOURGLASS)
    asked = turned.after(ASKED, DAWN + 200)
    assert (view(asked, 0)["paused"], deadlines(asked)) == (False, deadlines(turned))
    stopped = stop_the_sand(asked)
    assert (stopped.last.type, deadlines(stopped)) == ("TablePaused", (None, None))
    assert not stop_the_sand(asked.after(Resume(), DAWN + 300)).table.pause


def test_a_table_pauses_itself_only_when_one_seats_clock_runs_out_a_second_time(deserted):
    once = by_the_clock(baltic(options=CLOCK), fish("hel"))
    for history in (baltic(options=CLOCK), once, by_the_clock(once, END_TURN)):
        with pytest.raises(Refusal, match="runs out twice"):
            history.after(UNATTENDED, history.table.turn_deadline)
    with pytest.raises(Refusal, match="No timer"):
        deserted.after(UNATTENDED, deserted.table.turn_deadline - 1)
    assert view(deserted.after(UNATTENDED, deserted.table.turn_deadline), 0)["paused"]


def test_a_move_by_anyone_in_between_keeps_the_clock_playing():
    history = by_the_clock(play(by_the_clock(baltic(options=CLOCK), END_TURN), END_TURN), END_TURN)
    assert history.table.waiting_for == (0,)
    assert not is_unattended(history.table)


@pytest.mark.parametrize("command", [Resume(), Move(0, fish("hel")), HandOver(1, "easy"), Resign(2)])
def test_it_goes_on_with_any_persons_move_or_press_and_the_seat_has_a_whole_turn(deserted, command):
    history = deserted.after(UNATTENDED, deserted.table.turn_deadline).after(command, DAWN + DAY)
    assert (history.table.pause, deadlines(history)) == (None, (None, DAWN + DAY + 60_000))
    assert not is_unattended(history.table)


def test_sand_that_ran_when_the_table_paused_itself_starts_again():
    history = by_the_clock(ring(options=CLOCK).after(HandOver(1, "easy"), DAWN), {"type": "postpone"})
    history = history.after(Move(1, bid(1), "bot"), history.last.at)
    deadline = history.table.turn_deadline
    history = history.after(Move(1, HOURGLASS, "bot"), deadline - 1000).after(UNATTENDED, deadline)
    assert deadlines(history) == (None, None)
    assert deadlines(history.after(Resume(), DAWN + DAY)) == (DAWN + DAY + 15_000, DAWN + DAY + 60_000)


def test_a_variation_can_begin_in_a_pause():
    assert played(for_variation(ring().after(ASKED, DAWN)), Ply(0, PASS)).table.waiting_for == (1,)


@pytest.mark.parametrize(
    ("since", "until", "sand", "turn"),
    [
        (-5000, 2000, 0, 2000),
        (8000, 12_000, 2000, 4000),
        (11_000, 12_001, 1001, 1001),
        (24_999, 29_000, 4001, 4001),
    ],
)
def test_each_timer_gets_back_the_part_of_an_outage_that_fell_within_it(since, until, sand, turn):
    history = moved(ring(options=CLOCK), 1, HOURGLASS, after_ms=10_000)
    outage = [(DAWN + since, DAWN + until)]
    history = history.after(time_owed(history.table, outage, history.last.at), DAWN + until)
    assert deadlines(history) == (DAWN + 25_000 + sand, DAWN + 60_000 + turn)
    assert time_owed(history.table, outage, history.last.at) is None


@pytest.mark.parametrize(("since", "until", "now"), [(-9, 0, 0), (60_000, 62_000, 62_000), (5, 2000, 1999)])
def test_no_time_is_given_that_was_not_lost(since, until, now):
    with pytest.raises(Refusal, match="No timer lost"):
        ring(options=CLOCK).after(GiveTimeBack(DAWN + since, DAWN + until), DAWN + now)


@pytest.mark.parametrize(("pauses", "version"), [(False, 1), (True, 2)])
def test_a_record_has_the_lowest_version_that_holds_its_game(pauses, version):
    record = record_of(eventful_game("blackrock-city", 3, {"turn_seconds": 60}, seed=1, pauses=pauses))
    assert (record["version"], verdict(verify_record(record))) == (version, None)
    assert verdict(verify_record(SERVER.seal(record | {"version": 3 - version}))) == ("format", None)


@pytest.mark.parametrize(
    ("given", "seconds"),
    [
        ({"turn_seconds": 3599}, 15),
        ({"turn_seconds": 3600}, None),
        ({"turn_seconds": 86_400, "hourglass_seconds": 15}, 15),
    ],
)
def test_long_turns_have_an_hourglass_only_if_it_is_asked_for(given, seconds):
    assert GAMES["blackrock-city"].options.load(given)["hourglass_seconds"] == seconds
