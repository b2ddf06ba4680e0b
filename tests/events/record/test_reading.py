import json
import random

import pytest

from events.canonical import canonical
from events.record.evidence import read_receipt_files
from events.record.reading import LARGEST_FILE, Unreadable, read_json, read_record
from events.record.verifying import verify_record
from events.table.commands import Abandon
from tests.support.games import moved, started
from tests.support.positions import bid
from tests.support.records import forged, leaves, other_values, receipt_file, record_of, replaced, verdict

HISTORY = moved(started("blackrock-city", 3), 0, bid(2)).after(Abandon("agreed"), 0)
RECORD = record_of(HISTORY, [{"seq": 3, "text": 'Two\nlines, "quoted" \\ \x7f \u2028', "mark": None}])
TEXT = json.dumps(RECORD, ensure_ascii=False, indent=2)


def cause(raw, reader=read_record):
    with pytest.raises(Unreadable) as refused:
        reader(raw)
    return str(refused.value)


@pytest.mark.parametrize("bom", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_any_unicode_encoding_reads_the_same(encoding, bom):
    assert read_record((bom + TEXT).encode(encoding)) == RECORD


@pytest.mark.parametrize(
    "text",
    [
        TEXT.replace("\n", "\r\n") + "\r\n",
        json.dumps(RECORD, indent="\t", sort_keys=True),
        json.dumps(json.loads(TEXT, object_pairs_hook=lambda pairs: dict(reversed(pairs)))),
    ],
    ids=["crlf", "re-indented and escaped", "reordered"],
)
def test_a_record_saved_another_way_still_verifies(text):
    assert verify_record(read_record(text.encode())).ok


@pytest.mark.parametrize(
    ("raw", "words"),
    [
        (b"", "is empty"),
        (b"\xef\xbb\xbf \r\n", "is empty"),
        (b"\n<!DOCTYPE html><title>404</title>", "a web page"),
        (b'{"a": [{"b": 1, "b": 1}]}', 'The key "b" appears twice in a[0].'),
        (b'{"a": ["ok", "\\ud83d"]}', "a[1] holds half a character"),
        (b'{"\\udc00": 1}', '["\\udc00"] holds half a character'),
        (b'{"a": {"at": 1.0}}', "a.at is 1.0"),
        (b"[1e3]", "[0] is 1e3"),
        (b"[0, NaN]", "[1] is NaN"),
        (b"[-Infinity]", "[0] is -Infinity"),
        (b'{"n": 9007199254740992}', "at n is too large"),
        (b"[" + b"9" * 9000 + b"]", "at [0] is too large"),
        (b"[" * 33 + b"]" * 33, "more than 32 levels"),
        (b'\n["]",' + b"[" * 100_000, "more than 32 levels deep, at 2:37"),
        (b'{\n"name": "S\xf8ren"}', "line 2 has a byte"),
        (b'{\n"a": 1,\n}', "line 3, column 1"),
        (b"{}\n{}", "after its JSON has ended, on line 2"),
        (b" " * (LARGEST_FILE + 1), "limit of 16 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_json_is_refused_with_its_cause_and_place(raw, words):
    assert words in cause(raw, read_json)


def test_what_lies_just_within_the_limits_is_read():
    assert read_json(b'[9007199254740991, -9007199254740991, "\\ud83d\\udc1f"]') == [
        2**53 - 1,
        1 - 2**53,
        "🐟",
    ]
    assert read_json(b"[" * 32 + b"]" * 32)


@pytest.mark.parametrize("raw", [TEXT.encode(), json.dumps(RECORD).encode(), TEXT.encode("utf-16")], ids=len)
def test_a_file_that_is_cut_anywhere_is_called_cut_off(raw):
    for length in range(4, len(raw)):
        assert "is cut off" in cause(raw[:length]), raw[:length][-20:]


@pytest.mark.parametrize(
    ("document", "words"),
    [
        ([], "not a Timeglas record"),
        (RECORD | {"format": "pgn"}, "not a Timeglas record"),
        (receipt_file(HISTORY, [1]), "a receipt file"),
        ({"format": "timeglas-record", "version": 3}, "newer format (3)"),
        (RECORD | {"version": True}, "“version”"),
        (RECORD | {"version": 0}, "“version”"),
        (RECORD | {"events": {}}, "“events”"),
        (RECORD | {"seal": []}, "“seal”"),
        (replaced(RECORD, ("seal", "signature"), ...), "“seal.signature”"),
    ],
)
def test_what_is_not_a_record_of_this_format_is_unreadable(document, words):
    assert words in cause(canonical(document))
    assert verdict(verify_record(document)) == ("format", None)


@pytest.mark.parametrize(("field", "value"), [("rules_version", 2), ("game", "chess")])
def test_unknown_rules_are_newer_only_if_the_first_event_is_as_it_was_written(field, value):
    events = replaced(RECORD["events"], (0, "data", field), value)
    assert "Upgrade it" in cause(canonical(forged(RECORD, events)))
    assert verdict(verify_record(read_record(canonical(RECORD | {"events": events})))) == ("chain", 1)


def test_a_receipt_file_is_read_like_a_record():
    mine = receipt_file(HISTORY, [1, 2])
    assert read_receipt_files(json.dumps(mine).encode("utf-16")) == [mine]
    assert "“receipts” is missing" in cause(canonical(RECORD), read_receipt_files)


def test_damaged_bytes_are_refused_or_fail_a_check_unless_they_say_the_same():
    dice, outcomes = random.Random(0), set()
    scraps = [
        b"",
        b"0",
        b"a",
        b'"',
        b"\\",
        b"{",
        b"]",
        b",",
        b"-",
        b".5",
        b"null",
        b"\x00",
        b"\xff",
        b"\\ud800",
        b" ",
    ]
    for _ in range(5000):
        raw = TEXT.encode(dice.choice(["utf-8", "utf-8", "utf-16"]))
        for _ in range(dice.randint(1, 2)):
            at = dice.randrange(len(raw))
            raw = raw[:at] + dice.choice(scraps) + raw[at + dice.choice([0, 1, 1, 2, 40]) :]
        try:
            record = read_record(raw)
        except Unreadable:
            outcomes.add("unreadable")
            continue
        report = verify_record(record)
        assert report.ok == (canonical(record) == canonical(RECORD))
        outcomes.add(report.to_json()["ok"])
    assert outcomes == {"unreadable", True, False}


def test_a_damaged_receipt_file_gets_a_report():
    mine = receipt_file(HISTORY, [1, 2])
    for path, value in leaves(mine, branches=True):
        for other in other_values(value):
            report = verify_record(RECORD, replaced(mine, path, other))
            assert report.ok == report["receipts"].ok
            assert not (report.ok and len(path) == 3), (path, other)


@pytest.mark.parametrize(
    "anything", [None, 7, "text", [], {1: 2}, RECORD | {"names": ["\ud800"]}, RECORD | {"x": object()}]
)
def test_verification_raises_nothing_whatever_it_is_given(anything):
    assert not verify_record(anything).ok
    assert verify_record(RECORD, anything, anything).to_json()["ok"] == (anything is None)
