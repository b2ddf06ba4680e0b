"""Whoever lacks the server's key cannot change a record unnoticed."""

import random

import pytest

from events.canonical import canonical
from events.record.building import history_of
from events.record.reading import as_record
from events.record.verifying import verify_events, verify_record
from events.table.commands import Abandon, ReverseExpiry
from tests.support.games import eventful_game, expired, moved, started
from tests.support.positions import HOURGLASS
from tests.support.records import SERVER, STRANGER, leaves, other_values, record_of, replaced, ruling, verdict

pytestmark = pytest.mark.slow

BALTIC = record_of(eventful_game("mare-balticum", 3, {"contracts": True, "shifting_demand": True}, seed=46))
RING = record_of(eventful_game("blackrock-city", 3, seed=1))
both = pytest.mark.parametrize("record", [BALTIC, RING], ids=["baltic", "ring"])


def places(record):
    """Every event of a short game; of a long one, the first of each type and a sample of the rest."""
    events = record["events"]
    if len(events) < 200:
        return range(len(events))
    first_of_type = {event["type"]: index for index, event in reversed(list(enumerate(events)))}
    return sorted({*first_of_type.values(), *random.Random(0).sample(range(len(events)), 3)})


def first_bad_event(record, events):
    """It must be a failed check, and not a file that is turned away unread."""
    return verify_record(as_record(record | {"events": events})).failure.seq


def disputed():
    history = expired(moved(started("blackrock-city", 2), 1, HOURGLASS))
    seq = history.last.seq
    history = history.after(ReverseExpiry(seq), 0).after(Abandon("agreed"), 0)
    refusal = SERVER.attest("refusal", history.id, history.last.at, {"seat": 0, "late_ms": 212})
    dispute = {"seq": seq, "reason": "In time!", "attestations": [refusal, ruling(history, seq)]}
    return history, record_of(history, [{"seq": 2, "text": "Hm."}], [dispute])


@both
def test_the_games_are_whole_and_sound(record):
    assert (record["events"][-1]["type"], verdict(verify_record(record))) == ("GameEnded", None)


@both
def test_a_change_to_any_field_of_an_event_is_caught_at_that_event(record):
    events, dice = record["events"], random.Random(0)
    for index in places(record):
        for path, value in leaves(events[index], branches=True):
            alike, *others = other_values(value)
            other = dice.choice([alike, dice.choice(others)])
            assert first_bad_event(record, replaced(events, (index, *path), other)) == index + 1, path
        for path in ((index, "extra"), (index, "data", "extra")):
            assert first_bad_event(record, replaced(events, path, None)) == index + 1


@both
def test_dropping_repeating_or_swapping_events_is_caught_where_the_log_first_differs(record):
    events = record["events"]
    for i in places(record):
        assert first_bad_event(record, events[:i] + events[i + 1 :]) == i + 1
        assert first_bad_event(record, events[: i + 1] + events[i:]) == i + 2
        assert first_bad_event(record, events[:i]) == i + 1
        if i:
            assert (
                first_bad_event(record, [*events[: i - 1], events[i], events[i - 1], *events[i + 1 :]]) == i
            )


def test_a_change_to_anything_beside_the_events_is_caught():
    _, record = disputed()
    assert verify_record(record).ok
    for path, value in leaves(record, branches=True):
        if path[0] != "events":
            for other in other_values(value):
                assert not verify_record(replaced(record, path, other)).ok, (path, other)


@pytest.mark.parametrize(
    "path", [("names", 0), ("annotations", 0, "text"), ("disputes", 0, "reason"), ("new",)]
)
def test_changed_words_break_the_seal_and_under_another_seal_they_are_unchecked(path):
    changed = replaced(disputed()[1], path, "Eve")
    assert verdict(verify_record(changed)) == ("seal", None)
    assert verify_record(SERVER.seal(changed))["seal"].checked
    report = verify_record(STRANGER.seal(changed), public_key=SERVER.public_key)
    assert (report.ok, report["seal"].checked) == (True, False)
    assert "Names and notes are unchecked" in str(report["seal"].detail)


def test_a_changed_refusal_or_ruling_is_caught_under_any_seal():
    _, record = disputed()
    attestations = ("disputes", 0, "attestations")
    for path, value in leaves(record["disputes"][0]["attestations"], path=attestations):
        for other in other_values(value):
            assert verdict(verify_record(STRANGER.seal(replaced(record, path, other)))) == ("attestations", 7)


def test_a_ruling_counts_only_for_its_own_event_table_and_key():
    history, record = disputed()
    elsewhere = SERVER.attest("ruling", "other", 1, {"seq": 7, "verdict": "upheld"})
    for other in (
        ruling(history, 6),
        ruling(history, 7, "maybe"),
        ruling(history, 7, signer=STRANGER),
        elsewhere,
    ):
        changed = replaced(record, ("disputes", 0, "attestations", 1), other)
        assert verdict(verify_record(SERVER.seal(changed))) == ("attestations", 7)


def test_a_reversed_expiry_needs_its_upheld_ruling():
    history, _ = disputed()
    for attestations in ([], [ruling(history, 7, "rejected")]):
        record = record_of(history, disputes=[{"seq": 7, "attestations": attestations}])
        assert verdict(verify_record(record)) == ("attestations", 8)


def test_an_attestation_of_a_kind_yet_to_come_is_accepted_if_it_is_signed():
    history, record = disputed()
    dispute = {"seq": 1, "attestations": [SERVER.attest("annulment", history.id, 1, {})]}
    assert verify_record(record_of(history, disputes=[*record["disputes"], dispute])).ok


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (("annotations", 0, "seq"), 0),
        (("annotations", 0, "seq"), 10),
        (("annotations", 0, "seq"), True),
        (("annotations", 0), "text"),
        (("names",), ["Ann"]),
        (("names", 0), "n" * 41),
        (("public_key",), SERVER.public_key.upper()),
    ],
)
def test_even_a_sealed_record_must_have_names_and_notes_that_fit_its_game(path, value):
    assert verdict(verify_record(SERVER.seal(replaced(disputed()[1], path, value)))) == ("format", None)


@pytest.mark.parametrize(
    "garbage", [b"", b"\xff\xfe", b"{", b"[]", b"null", b'{"seq":1.5}', b"[" * 9999, None]
)
def test_garbage_in_a_stream_is_caught_at_its_entry(garbage):
    stream = [canonical(event) for event in RING["events"]]
    for index in (0, 20, len(stream) - 1):
        report = verify_events(RING["table"], RING["seed"], replaced(stream, (index,), garbage))
        assert verdict(report) == ("format", index + 1)


def test_a_running_stream_is_sound_at_each_step_and_a_lost_tail_is_caught():
    history = history_of(RING)
    stream = [canonical(event) for event in history.events]
    for seq in range(1, len(stream)):
        cut = (history.id, history.seed, stream[:seq])
        at_a_step = history.until(seq).last.seq == seq
        assert verify_events(*cut).ok == at_a_step
        assert verdict(verify_events(*cut, ended=True)) == ("chain", seq + 1)
        assert verdict(verify_events(*cut, witness=history.last)) == ("chain", seq + 1)


def test_a_streams_disputes_are_checked_when_they_are_given():
    history, record = disputed()
    stream = (history.id, history.seed, [canonical(event) for event in history.events])
    assert verify_events(*stream).ok
    assert verify_events(*stream, rest=record).ok
    assert verdict(verify_events(*stream, rest=record | {"disputes": []})) == ("attestations", 8)
