import pytest
from msgspec.structs import replace

from events.errors import Conflict, Forbidden
from events.people import leaving
from events.people.pausing import ask, go_on
from events.people.roster import Placement
from events.table.commands import Move, Pause
from tests.support.people import MINUTE, Room, device
from tests.support.positions import HOURGLASS, bid

ANN, BO, CY = map(device, ("Ann", "Bo", "Cy"))
DAY = 1440 * MINUTE


@pytest.fixture
def room():
    return Room.of("Ann", "Bo", "Cy", turn_seconds=180)


def test_it_ends_when_all_who_asked_have_said_so_and_nobody_has_less_time(room):
    room.wait(MINUTE)
    for who in (ANN, BO, BO):
        room.act(who, ask)
    room.wait(60 * MINUTE)
    for _ in range(2):
        room.act(ANN, go_on)
        assert room.table.is_halted
    room.act(BO, go_on)
    room.act(BO, go_on)
    assert (room.table.pause, room.table.turn_deadline) == (None, room.now + 2 * MINUTE)
    assert not room.people.proposals


def test_someone_who_did_not_ask_ends_it_after_the_wait(room):
    room.act(ANN, ask)
    room.wait(5 * MINUTE - 1)
    with pytest.raises(Conflict, match="in 1 min"):
        room.act(CY, go_on)
    room.wait(1)
    room.act(CY, go_on)
    assert not room.table.pause


def test_someone_who_asked_ends_it_only_after_a_day(room):
    for who, command in ((ANN, ask), (BO, ask), (ANN, go_on)):
        room.act(who, command)
    room.wait(DAY - 1)
    room.act(ANN, go_on)
    assert room.table.is_halted
    room.wait(1)
    room.act(ANN, go_on)
    assert not room.table.pause


def test_each_has_three_pauses_and_joining_costs_none(room):
    for _ in range(3):
        for who, command in ((ANN, ask), (BO, ask), (ANN, go_on), (BO, go_on)):
            room.act(who, command)
    with pytest.raises(Conflict, match="3 times"):
        room.act(ANN, ask)
    room.act(BO, ask)
    room.act(ANN, ask)
    assert room.table.is_halted


def test_the_wait_counts_from_when_the_sand_stopped(room):
    room.history = room.history.after(Move(1, HOURGLASS), room.now)
    room.act(ANN, ask)
    room.wait(10_000)
    room.history = room.history.after(Move(0, bid(1)), room.now)
    room.wait(5 * MINUTE - 1)
    with pytest.raises(Conflict):
        room.act(CY, go_on)


def test_a_pause_is_no_absence_for_which_a_bot_can_be_called_in(room):
    room.act(BO, ask)
    room.wait(60 * MINUTE)
    with pytest.raises(Conflict, match="not waiting"):
        room.act(BO, leaving.vote_for_bot, "Ann")
    room.act(BO, go_on)
    with pytest.raises(Conflict, match="Wait 5 min"):
        room.act(BO, leaving.vote_for_bot, "Ann")


def test_whoever_resigns_holds_nobody_up(room):
    room.act(BO, ask)
    room.act(BO, leaving.resign, "Bo")
    assert not room.table.pause
    for who in (BO, device("a spectator")):
        with pytest.raises(Forbidden):
            room.act(who, ask)


def test_anyones_press_ends_a_pause_that_the_table_began(room):
    for seat in range(3):
        room.history = room.history.after(Move(seat, {"type": "postpone"}, "clock"), room.table.turn_deadline)
    room.history = room.history.after(Pause("unattended"), room.table.turn_deadline)
    room.wait(DAY)
    room.act(CY, go_on)
    assert room.table.turn_deadline == room.now + 3 * MINUTE


def test_in_a_tournament_only_the_organiser_pauses_as_often_as_needed():
    room = Room.of("Ann", "Bo", host="organiser")
    room.roster = replace(room.roster, placement=Placement("tournament", 1, 1))
    for command in (ask, go_on) * 4:
        room.wait(DAY)
        with pytest.raises(Forbidden, match="only the organiser"):
            room.act(ANN, command)
        room.act(device("organiser"), command)
        assert room.table.is_halted == (command is ask)
