"""The rules for acting on someone else's seat, one by one."""

import pytest

from events.errors import Conflict, Forbidden, NotFound, TooMany
from events.people import decide, devices, disputes, leaving, lobby, settings
from events.people.caller import Caller
from events.people.state import HOST, Dispute
from events.table.commands import Move
from tests.support.people import MINUTE, OPERATOR, Room, device

ANN, BO, CY, DEA, NEW = map(device, ("Ann", "Bo", "Cy", "Dea", "new"))
DAY = 24 * 60 * MINUTE


def asked(room, member, *agreeing, asker=NEW, refusing=()):
    room.act(asker, devices.ask, member, "1234")
    request = room.roster.requests[-1].id
    for caller in (*agreeing, *refusing):
        room.act(caller, devices.answer, request, caller in agreeing)
    return request


def admitted(room, member, by, asker=NEW):
    request = asked(room, member, by, asker=asker)
    room.wait(room.wait_ms)
    return request


def raised(room, caller, member):
    room.act(caller, disputes.raise_dispute, member, Dispute("d", 2, room.now, None, 2), "Why?")


def test_all_the_others_let_a_device_in_at_once_unless_the_seat_is_connected():
    for is_connected, seats in ((False, [0]), (True, [])):
        room = Room.of("Ann", "Bo", "Cy")
        room.connect("Ann", is_connected)
        asked(room, "Ann", BO, CY)
        assert room.seats_of(NEW) == seats


@pytest.mark.parametrize(("turn_seconds", "wait"), [(None, 5 * MINUTE), (3599, 5 * MINUTE), (3600, DAY)])
def test_one_rival_must_wait_though_they_are_the_host(turn_seconds, wait):
    room = Room.of("Ann", "Bo", turn_seconds=turn_seconds)
    asked(room, "Bo", ANN)
    room.wait(wait - 1)
    assert room.seats_of(NEW) == []
    room.wait(1)
    assert (room.seats_of(NEW), room.seats_of(BO)) == ([1], [1])


def test_one_devices_seats_count_once():
    room = Room(ANN, 3)
    for caller, name in ((ANN, "Ann"), (ANN, "Bo"), (CY, "Cy")):
        room.act(caller, lobby.join, name, name, "")
    asked(room, "Cy", ANN)
    assert room.seats_of(NEW) == []


@pytest.mark.parametrize(
    ("agreeing", "refusing", "gets_in"),
    [
        ("Bo", "Cy", False),
        ("Bo Cy", "Dea", True),
        ("host", "", True),
        ("host", "Bo", False),
        ("Bo", "host", False),
        ("Bo host", "Cy", False),
        ("Bo Cy", "Dea host", True),
    ],
)
def test_after_the_wait_more_must_have_agreed_than_refused(agreeing, refusing, gets_in):
    room = Room.of("Ann", "Bo", "Cy", "Dea", host="host")
    asked(room, "Ann", *map(device, agreeing.split()), refusing=map(device, refusing.split()))
    room.wait(5 * MINUTE)
    assert bool(room.seats_of(NEW)) == gets_in


def test_the_seats_own_refusal_is_final():
    room = Room.of("Ann", "Bo", "Cy")
    request = asked(room, "Ann", BO, refusing=[ANN])
    with pytest.raises(NotFound):
        room.act(CY, devices.answer, request, True)
    room.wait(DAY)
    assert room.seats_of(NEW) == []


def test_nobody_waits_for_someone_who_left_their_seat_to_a_bot():
    room = Room.of("Ann", "Bo", "Cy", "Dea")
    room.act(DEA, leaving.hand_over, "Dea", "easy")
    asked(room, "Ann", BO, CY)
    assert room.seats_of(NEW) == [0]
    assert NEW.hosts(room.roster)
    for caller, member in ((ANN, "Ann"), (BO, "Bo"), (CY, "Cy")):
        room.act(caller, leaving.vote_to_abandon, member, True)
    assert room.table.status == "abandoned"


def test_an_admitted_device_cannot_end_the_game_until_an_earlier_one_accepts_it():
    room = Room.of("Ann", "Bo")
    admission = admitted(room, "Bo", ANN)
    raised(room, ANN, "Ann")
    room.act(ANN, disputes.rule, "d", "upheld", "Mine.")
    proposal = disputes.proposal_in(room.people, "d").id
    for command in ((leaving.resign, "Bo"), (leaving.vote_to_abandon, "Bo", True)):
        with pytest.raises(Forbidden):
            room.act(NEW, *command)
    with pytest.raises(Forbidden):
        room.act(NEW, disputes.consent, "Bo", "d", proposal, True)

    room.act(NEW, leaving.hand_over, "Bo", "easy")
    room.act(ANN, leaving.vote_to_abandon, "Ann", True)
    room.wait(DAY)
    assert (room.table.status, room.people.disputes["d"].ruling) == ("playing", None)

    room.act(BO, devices.judge, admission, "accept")
    room.act(NEW, leaving.resign, "Bo")
    assert room.table.resigned == (1,)


def test_an_admitted_device_is_not_one_of_the_two_nor_can_it_vouch_for_another():
    room, second = Room.of("Ann", "Bo", "Cy"), device("second")
    admitted(room, "Bo", ANN)
    asked(room, "Cy", ANN, NEW, asker=second)
    assert room.seats_of(second) == []

    room.act(NEW, devices.judge, admitted(room, "Bo", ANN, asker=device("third")), "accept")
    with pytest.raises(Forbidden):
        room.act(device("third"), leaving.resign, "Bo")


def test_an_admitted_host_rules_nothing_alone():
    room = Room.of("Ann", "Bo")
    admitted(room, "Ann", BO)
    raised(room, BO, "Bo")
    room.act(NEW, disputes.rule, "d", "upheld", "For Bo.")
    room.act(BO, disputes.consent, "Bo", "d", disputes.proposal_in(room.people, "d").id, True)
    assert room.people.disputes["d"].ruling is None


def test_a_removed_device_takes_its_links_and_its_answers_with_it():
    room, link = Room.of("Ann", "Bo", "Cy"), device("link")
    admission = admitted(room, "Bo", ANN)
    room.act(NEW, devices.share, "Bo", link.token_hashes[0])
    asked(room, "Cy", NEW, asker=device("second"))
    for verdict in ("remove", "shut-out"):
        with pytest.raises(Forbidden):
            room.act(NEW, devices.judge, admission, verdict)

    room.act(BO, devices.judge, admission, "remove")
    room.wait(DAY)

    assert [room.seats_of(one) for one in (NEW, link, device("second"), BO)] == [[], [], [], [1]]
    assert NEW.token_hashes[0] not in room.roster.tokens.values()


def test_only_the_operator_shuts_a_lost_device_out():
    room = Room.of("Ann", "Bo")
    room.act(OPERATOR, devices.judge, admitted(room, "Bo", ANN), "shut-out")
    assert (room.seats_of(BO), room.history.last.type) == ([], "LinkReissued")
    room.act(NEW, leaving.resign, "Bo")


def test_a_host_who_has_resigned_does_not_get_the_role_back_by_removing_a_device():
    room = Room.of("Ann", "Bo")
    admission = admitted(room, "Ann", BO)
    room.act(ANN, leaving.resign, "Ann")
    room.act(ANN, devices.judge, admission, "remove")
    assert [one.hosts(room.roster) for one in (ANN, NEW, BO)] == [False, False, True]


def test_a_host_needs_the_wait_for_a_bot_too_and_does_not_choose_a_weak_one():
    room = Room.of("Ann", "Bo")
    room.history = room.history.after(Move(0, {"type": "postpone"}), room.now)
    with pytest.raises(Conflict):
        room.act(ANN, leaving.hand_over, "Bo", "easy")
    room.wait(5 * MINUTE)
    room.act(ANN, leaving.hand_over, "Bo", "easy")
    assert (room.table.bots[1], room.roster.entries[-2].fact.by) == ("strong", ("Ann",))


def test_a_minded_player_keeps_their_say():
    room = Room.of("Ann", "Bo")
    room.wait(5 * MINUTE)
    room.act(BO, leaving.vote_for_bot, "Ann")
    room.act(BO, leaving.vote_to_abandon, "Bo", True)
    room.wait(DAY)
    assert room.table.status == "playing"
    room.act(ANN, leaving.vote_to_abandon, "Ann", True)
    assert room.table.status == "abandoned"


def test_an_agreement_in_advance_lapses_when_the_player_moves():
    room = Room.of("Ann", "Bo")
    room.act(BO, leaving.vote_for_bot, "Ann", in_advance=True)
    for seat in (0, 1):
        room.history = room.history.after(Move(seat, {"type": "postpone"}), room.now)
    room.wait(DAY)
    assert (room.table.bots, room.people.proposals) == ((None, None), {})


def test_a_ruling_does_not_wait_for_someone_who_left_their_seat_to_a_bot():
    room = Room.of("Ann", "Bo", "Cy")
    room.act(CY, leaving.hand_over, "Cy", "easy")
    raised(room, ANN, "Ann")
    room.act(ANN, disputes.rule, "d", "upheld", "Mine.")
    room.wait(DAY)
    assert room.people.disputes["d"].ruling is None
    room.act(BO, disputes.consent, "Bo", "d", disputes.proposal_in(room.people, "d").id, True)
    assert room.people.disputes["d"].ruling.said(True) == ["Bo"]


def test_a_new_host_does_not_inherit_the_old_ones_words():
    room = Room.of("Ann", "Bo")
    raised(room, BO, "Bo")
    room.act(ANN, disputes.rule, "d", "upheld", "Ann's words.")
    room.act(ANN, leaving.resign, "Ann")
    with pytest.raises(Forbidden):
        room.act(BO, disputes.erase_words, "d", "ruling")
    room.act(ANN, disputes.erase_words, "d", "ruling")
    assert "Ann's words." not in room.words.values()


def test_one_persons_changes_are_limited_and_cost_nobody_else_anything():
    room = Room.of("Ann", "Bo", host="host")
    for number in range(decide.EVENTS_A_MEMBER):
        room.act(device("host"), settings.allow_suggestions, not number % 2)
    with pytest.raises(TooMany):
        room.act(device("host"), settings.set_listed, True)
    admitted(room, "Ann", BO)
    assert room.seats_of(NEW) == [0]


def test_a_rematch_keeps_the_name_and_what_is_provisional():
    room = Room.of("Ann", "Bo")
    room.act(ANN, settings.rename, "Sunday")
    admitted(room, "Bo", ANN)
    again = Room(Caller(), 2)
    again.act(ANN, lobby.begin_rematch, room.roster)
    assert (again.roster.name, again.seats_of(NEW), again.people.host) == ("Sunday", [0], HOST)
    assert not again.draft(NEW).is_trusted("Bo")
