"""The second verdict: sound, with things to know."""

from collections import Counter
from typing import get_args

import pytest

from events.people import devices, disputes, facts, leaving, lobby, settings
from events.people.state import Dispute
from events.record.cautions import KINDS
from events.record.people import check_people
from events.record.verifying import verify_record
from events.table.commands import HandOver, Move, ReissueLink, Resign, Restore
from tests.support.games import eventful_game
from tests.support.people import MINUTE, OPERATOR, Room, device
from tests.support.people_games import PeopleGame, receipt_in, rechained, record_in
from tests.support.positions import PASS, bid, play
from tests.support.records import SERVER, record_of, replaced, verdict
from tests.support.signing import PHONE, entry, keyed_start, own_moves, signatures, signed_record

ANN, BO, STRANGER = map(device, ("Ann", "Bo", "a private window"))
START = keyed_start("blackrock-city", 2)


def told(record, receipts=None):
    report = verify_record(record, receipts)
    assert report.ok, report.failure
    return [(one.kind, one.seat, str(one.words)) for one in report.cautions]


def passed_out(history):
    while not (table := history.table).has_ended:
        seat = table.waiting_for[0]
        history = history.after(Move(seat, PASS, "bot" if table.bots[seat] else "player"), history.last.at)
    return history


def finished(room):
    room.history = passed_out(room.history)
    return record_in(room)


@pytest.fixture
def intruded():
    """Ann, the host, has let a device into Bo's seat after the first move."""
    room = Room.of("Ann", "Bo")
    room.history = play(room.history, bid(1))
    room.act(STRANGER, devices.ask, "Bo", "1234")
    room.act(ANN, devices.answer, room.roster.requests[0].id, True)
    room.wait(5 * MINUTE)
    return room


def test_an_ordinary_game_has_nothing_to_remark():
    assert told(signed_record(passed_out(START))) == told(finished(Room.of("Ann", "Bo"))) == []


def test_a_device_that_was_let_in_is_told_with_whose_word_and_who_removed_it(intruded):
    intruded.history = play(intruded.history, bid(2))
    intruded.act(BO, devices.judge, next(iter(devices.provisional(intruded.people))), "remove")
    assert told(finished(intruded)) == [
        (
            "device_admitted",
            1,
            "Another device was let into Søren 🐟’s seat after move 1, on the word of Ann. "
            "Søren 🐟 removed it after move 2.",
        )
    ]


def test_it_is_told_in_the_rematch_too(intruded):
    again, last = Room(ANN, 2), intruded.roster
    again.act(ANN, lobby.begin_rematch, last)
    for who, member in ((ANN, "Ann"), (BO, "Bo")):
        again.act(who, lobby.get_ready, {member: member})
    [(kind, seat, words)] = told(finished(again))
    assert (kind, seat, "let in earlier, on the word of Søren 🐟" in words) == ("device_admitted", 0, True)


def test_a_players_receipt_shows_that_an_admission_was_stripped(intruded):
    kept = {"table": "table", "receipts": [receipt_in(intruded)]}
    record = finished(intruded)
    rest = [one for one in record["people"] if one["fact"]["type"] != "DeviceAdmitted"]
    assert verdict(verify_record(SERVER.seal(record | {"people": rest}))) == ("people", None)
    for stripped in (rechained(record, rest), SERVER.seal(replaced(record, ("people",), ...))):
        assert told(stripped) == []
        assert verdict(verify_record(stripped, kept)) == ("receipts", kept["receipts"][0]["seq"])


def test_a_record_that_was_saved_before_a_later_dispute_does_not_fail():
    room = Room.of("Ann", "Bo")
    earlier, last = finished(room), room.history.last
    room.act(BO, disputes.raise_dispute, "Bo", Dispute("d", last.seq, room.now, None, last.step), "Words")
    room.act(OPERATOR, disputes.rule, "d", "rejected", "Words")
    kept = {"table": "table", "receipts": [receipt_in(room)]}
    assert [kind for kind, *_ in told(earlier, kept)] == ["record_older"]
    altered = replaced(earlier["people"], (1, "at"), 0)
    assert verdict(verify_record(rechained(earlier, altered), kept)) == ("receipts", last.seq)
    assert told(record_in(room), kept) == [
        ("ruling", 1, "The dispute about move 2 was rejected by the server’s owner.")
    ]


def test_a_bot_that_others_called_in_and_a_suggestion_are_told():
    room = Room.of("Ann", "Bo")
    room.act(ANN, settings.allow_suggestions, True)
    room.wait(5 * MINUTE)
    room.act(BO, leaving.vote_for_bot, "Ann")
    room.act(BO, settings.take_suggestion, "Bo")
    assert told(finished(room)) == [
        (
            "played_for",
            0,
            "A bot played for Ann in move 2 (1 of 1). It was called in on the word of Søren 🐟.",
        ),
        ("suggestion", 1, "Søren 🐟 asked the server to suggest move 2."),
    ]


def test_a_game_of_an_earlier_release_gets_what_its_record_holds():
    history = START
    for command in (Restore(), ReissueLink(1), Resign(1)):
        history = history.after(command, 0)
    assert [words for *_, words in told(signed_record(passed_out(history)))] == [
        "The host made a new link to Søren 🐟’s seat after move 1, which shut the earlier devices out.",
        "A bot played for Søren 🐟 in move 5 (1 of 1). The seat resigned in move 3.",
        "The key that Søren 🐟 joined with did not sign the resignation in move 3.",
        "The game was restored from a backup before the first move. Moves may have been lost, and someone "
        "may have known what would come.",
    ]


def test_a_signed_hand_over_fits_only_its_own_place():
    left = START.after(HandOver(1, "easy"), 0)
    history = passed_out(left.after(HandOver(1, None), 0).after(HandOver(1, "easy"), 0))
    first, again = history.events[left.last.seq - 1], history.events[left.last.seq + 1]

    def with_signed(*entries):
        return SERVER.seal(signed_record(history) | {"signed_commands": list(entries)})

    both = with_signed(entry(history, first), entry(history, again))
    assert [kind for kind, *_ in told(both)] == ["played_for"]
    assert [kind for kind, *_ in told(with_signed(entry(history, first), entry(history, again, PHONE)))] == [
        "played_for",
        "unsigned",
    ]
    reused = with_signed(entry(history, first) | {"event": again.seq})
    assert verdict(verify_record(reused)) == ("signed_moves", again.seq)
    move = own_moves(history)[0]
    assert verdict(verify_record(with_signed(signatures(history)[0]))) == ("signed_moves", move.seq)


def test_no_honest_game_fails_whatever_its_people_do():
    seen = Counter()
    for seed in range(1, 50):
        game = PeopleGame(seed)
        record = (file := game.evidence())["record"]
        _, read = check_people(record["people"], record["seed"], game.room.history.events)
        assert read.seats == [member.id for member in game.room.people.seats]
        seen.update(kind for kind, *_ in told(record, file["seats"]))
        seen.update(one["fact"]["type"] for one in record["people"])
        seen.update(one["type"] for one in record["events"])
    for seed in range(20):
        seen.update(kind for kind, *_ in told(record_of(eventful_game("blackrock-city", 4, seed=seed))))
    wanted = {*KINDS, *(kind.__name__ for kind in get_args(facts.Fact)), "PauseAsked", "TablePaused"}
    assert wanted - set(seen) == {"record_older", "DisputeImported"}
