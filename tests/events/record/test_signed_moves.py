"""What players' signatures prove against an operator who holds the seed and the server's key."""

import json
import random
import re

import pytest

from events.record.authors import SignedMove, authors
from events.record.evidence import read_evidence, read_receipt_files
from events.record.reading import Unreadable
from events.record.verifying import verify_record
from events.table.commands import HandOver, Move, ReissueLink, Undo
from tests.support.games import eventful_ending, moved, started
from tests.support.positions import PASS, bid, play
from tests.support.records import SERVER, record_of, replaced, verdict
from tests.support.signing import (
    KEYS,
    PHONE,
    entry,
    evidence,
    kept_by,
    keyed_game,
    keyed_start,
    own_moves,
    signatures,
    signed_record,
)

START = keyed_start("blackrock-city", 2)
GAME = play(START, bid(2), bid(1), bid(1), PASS, PASS, PASS)
MOVES = own_moves(GAME)
SIGNED = signatures(GAME)
RECORD = signed_record(GAME)


def who_moved(record, *files):
    return verify_record(record, files or None, SERVER.public_key)["signed_moves"]


def test_a_game_in_which_everyone_signed_is_proved():
    check = who_moved(RECORD)
    assert (check.ok, check.checked, check.not_signed) == (True, True, ())
    assert "(6 in all)" in str(check.detail)


def test_a_game_with_no_keys_is_sound_and_reported_as_unsigned():
    report = verify_record(record_of(play(started("blackrock-city", 2), PASS, PASS)))
    assert (report.ok, report.is_unsigned) == (True, True)
    assert not verify_record(record_of(GAME)).is_unsigned


@pytest.mark.parametrize("seed", range(12))
def test_a_legal_rewrite_is_caught_by_kept_signatures_and_by_the_evidence_once_they_are_stripped(seed):
    game, dice = ("mare-balticum" if seed < 2 else "blackrock-city"), random.Random(seed)
    real = keyed_game(game, 3, {"turn_seconds": None}, seed)
    move = dice.choice(
        [one for one in own_moves(real) if len(real.until(one.seq - 1).table.legal(one.seat)) > 1]
    )
    before = real.until(move.seq - 1)
    other = dice.choice([one for one in before.table.legal(move.seat) if one != move.data["move"]])
    rewritten = eventful_ending(before.after(Move(move.seat, other), move.at), dice)
    assert verify_record(record_of(rewritten), public_key=SERVER.public_key).ok

    kept = signed_record(rewritten, signatures(real))
    assert verdict(verify_record(kept, public_key=SERVER.public_key)) == ("signed_moves", move.seq)

    stripped = signed_record(rewritten, [one for one in signatures(real) if one["event"] < move.seq])
    check = who_moved(stripped)
    assert (check.ok, check.checked) == (True, False)
    assert re.search(
        rf"signs its moves, but not moves? {rewritten.move_number(move.seq)}\b", str(check.detail)
    )
    assert {"seq": move.seq, "seat": move.seat, "by": "unsigned"} in check.not_signed
    assert verdict(verify_record(stripped, kept_by(real, move.seat))) == ("signed_moves", move.seq)


def test_a_move_vouches_for_the_history_before_it():
    """Only the rival's unsigned bid is changed; the same move follows it, at the same place."""
    real = play(START, bid(2), PASS, PASS, PASS)
    other = play(moved(START, 0, bid(2), after_ms=101), PASS, PASS, PASS)
    assert verdict(verify_record(signed_record(other, signatures(real)[1:]))) == (
        "signed_moves",
        own_moves(real)[1].seq,
    )


@pytest.mark.parametrize(
    ("entries", "seq", "words"),
    [
        ([SIGNED[3], SIGNED[3] | {"event": MOVES[5].seq}], MOVES[5].seq, "used for an earlier move"),
        ([entry(GAME, MOVES[2], seq=MOVES[0].seq - 1)], MOVES[2].seq, "for another decision"),
        ([entry(GAME, MOVES[2], seq=MOVES[2].seq)], MOVES[2].seq, "for another decision"),
        ([SIGNED[0] | {"seq": -1}], MOVES[0].seq, "for another decision"),
        ([SIGNED[0], SIGNED[0]], MOVES[0].seq, "more than one"),
        ([SIGNED[0] | {"event": 3}], 3, "no move by a player"),
        ([SIGNED[0] | {"event": 10**9}], 10**9, "no move by a player"),
        ([SIGNED[0] | {"signature": SIGNED[0]["signature"].upper()}], MOVES[0].seq, "does not fit"),
        ([SIGNED[0] | {"public_key": PHONE.public}], MOVES[0].seq, "does not fit"),
        ([entry(GAME, MOVES[0], PHONE) | {"public_key": PHONE.hex}], MOVES[0].seq, "does not fit"),
        ([replaced(entry(GAME, MOVES[0], KEYS[1]), ("public_key",), ...)], MOVES[0].seq, "does not fit"),
        ([SIGNED[0], None], None, "signed_moves[1]"),
        ([SIGNED[0] | {"note": "words"}], None, "signed_moves[0]"),
    ],
)
def test_a_wrong_or_reused_signature_fails(entries, seq, words):
    report = verify_record(signed_record(GAME, entries))
    assert verdict(report) == ("signed_moves", seq)
    assert words in str(report.failure.detail)


def test_a_signature_cannot_make_an_undone_move_again():
    history = keyed_start("mare-balticum", 3)
    while not history.table.can_undo(0):
        seat = history.table.waiting_for[0]
        history = moved(history, seat, history.table.legal(seat)[0])
    first = own_moves(history)[-1]
    history = moved(history.after(Undo(0), 0), 0, first.data["move"])
    again = entry(history, first) | {"event": history.last.seq}
    record = signed_record(eventful_ending(history, random.Random(0)), [again])
    assert verdict(verify_record(record)) == ("signed_moves", history.last.seq)


def test_a_further_device_is_the_servers_word_unless_the_evidence_names_its_key():
    record = signed_record(GAME, [*SIGNED[:2], entry(GAME, MOVES[2], PHONE), *SIGNED[3:]])
    check = who_moved(record)
    assert (check.ok, check.checked) == (True, False)
    assert f"joined with signed move {GAME.move_number(MOVES[2].seq)} " in str(check.detail)
    assert check.not_signed == ({"seq": MOVES[2].seq, "seat": MOVES[2].seat, "by": "device"},)

    phone = {"table": GAME.id, "receipts": [], "public_keys": [PHONE.public]}
    assert who_moved(record, phone).checked
    assert "nowhere in the record" in str(who_moved(RECORD, phone).detail)


def test_an_unsigned_move_fails_only_the_evidence_of_a_browser_that_did_not_send_it():
    move = MOVES[2]
    record = signed_record(GAME, SIGNED[:2] + SIGNED[3:])
    sent = {"seq": move.seq - 1, "move": move.data["move"]}
    assert who_moved(record, kept_by(GAME, 1 - move.seat)).ok
    assert who_moved(record, kept_by(GAME, move.seat, unsigned=[sent])).ok
    for other in (sent | {"move": PASS}, sent | {"seq": 2}):
        assert who_moved(record, kept_by(GAME, move.seat, unsigned=[other])).seq == move.seq


def test_each_moves_author_is_named():
    history = play(START, bid(1), PASS).after(ReissueLink(0), 0)
    reissue = history.last
    history = play(history, bid(1), PASS, bid(1)).after(HandOver(1, "easy"), 0).after(Move(1, PASS, "bot"), 0)
    moves = own_moves(history)
    entries = [entry(history, moves[0]), entry(history, moves[2], PHONE), entry(history, moves[4], PHONE)]
    found = authors(history.events, {one["event"]: SignedMove(**one) for one in entries})
    assert [(one.kind, one.since, one.reissued) for one in found] == [
        ("joined", None, None),
        ("unsigned", None, None),
        ("device", moves[2], reissue),
        ("unsigned", None, None),
        ("device", moves[2], reissue),
        ("bot", None, None),
    ]


def test_an_evidence_file_is_its_record_and_its_receipt_files():
    mine = kept_by(GAME, 0, [5])
    raw = json.dumps(evidence(RECORD, mine), indent=3).encode("utf-16")
    assert read_evidence(raw) == (RECORD, [mine])
    assert read_evidence(json.dumps(RECORD).encode()) == (RECORD, [])
    assert read_receipt_files(raw) == read_receipt_files(json.dumps(mine).encode()) == [mine]


@pytest.mark.parametrize(
    ("path", "value", "words"),
    [
        (("version",), 2, "newer format"),
        (("version",), True, "“version”"),
        (("record",), ..., "“record”"),
        (("record", "seed"), ..., "“seed”"),
        (("seats",), None, "“seats”"),
        (("seats", 0, "public_keys"), [[]], "“public_keys[0]”"),
        (("seats", 0, "unsigned"), [{"seq": 1}], "“unsigned[0].move”"),
    ],
)
def test_a_damaged_evidence_file_is_refused_with_its_place(path, value, words):
    with pytest.raises(Unreadable) as refusal:
        read_evidence(json.dumps(replaced(evidence(RECORD, kept_by(GAME)), path, value)).encode())
    assert words in str(refusal.value)
