import json

import pytest
from click.testing import CliRunner

from events.canonical import canonical
from service.cli import main
from tests.support.games import finished_game
from tests.support.records import SERVER, STRANGER, forged, receipt_file, record_of, replaced
from tests.support.servers import run_timeglas
from tests.support.signing import evidence, kept_by, keyed_game, own_moves, signatures, signed_record

HISTORY = finished_game("blackrock-city", 3)
RECORD = record_of(HISTORY)
ESCAPES = "\x1b]0;title\x07\x9b2J\x7f\u202e"


@pytest.fixture
def saved(tmp_path):
    def save(document, name="record.json"):
        (tmp_path / name).write_bytes(document if isinstance(document, bytes) else canonical(document))
        return str(tmp_path / name)

    return save


def verify(*arguments, **options):
    return CliRunner().invoke(main, ["verify", *arguments], catch_exceptions=False, **options)


def test_a_sound_record_exits_0_with_no_redis_and_says_that_the_signer_is_unchecked(saved):
    done = run_timeglas("verify", saved(RECORD))
    assert done.returncode == 0
    assert done.stdout.startswith("Blackrock City, table test-table: scores ")
    assert "The signer is unchecked" in done.stdout
    assert "The moves are unsigned" in done.stdout


def test_it_lists_unsigned_moves_and_an_evidence_file_fails_them(saved):
    game = keyed_game("blackrock-city", 2, seed=2)
    last, entries = own_moves(game)[-1], signatures(game)
    mine = saved(evidence(signed_record(game), kept_by(game, last.seat, [5])), "evidence.json")
    assert verify(mine).exit_code == 0

    stripped = saved(signed_record(game, entries[:-1]))
    done = verify(stripped)
    assert (done.exit_code, "Sound, with things to know:" in done.output) == (0, True)
    assert f"'s seat signs its moves, but not move {game.move_number(last.seq)} (1 of " in done.output
    report = json.loads(verify(stripped, "--json").stdout)
    assert {"seq": last.seq, "seat": last.seat, "by": "unsigned"} in report["not_signed"]
    assert {"kind": "unsigned", "seat": last.seat, "seq": last.seq} in report["cautions"]
    done = verify(stripped, "--receipt", mine)
    assert (done.exit_code, f"the signed_moves check fails at event {last.seq}." in done.output) == (1, True)


def test_a_name_cannot_steer_the_terminal_or_break_a_plain_one(saved):
    game = keyed_game("blackrock-city", 2, seed=2)
    record = SERVER.seal(signed_record(game, []) | {"names": ["\x1b[2JÆ🐟", None]})
    done = run_timeglas("verify", saved(record), env={"PYTHONIOENCODING": "ascii"})
    assert (done.returncode, "\x1b" in done.stdout, "Player 2's seat" in done.stdout) == (0, False, True)


def test_a_damaged_receipt_is_not_held_against_the_game(saved):
    damaged = replaced(receipt_file(HISTORY, [5, 9]), ("receipts", 1, "seq"), 8)
    done = verify(saved(RECORD), "--receipt", saved(damaged, "mine.json"))
    assert (done.exit_code, "NOT SOUND" in done.output) == (1, False)
    assert done.output.splitlines()[-1].startswith("Receipt number 2 is damaged")


def test_a_key_or_receipts_settle_who_signed(saved):
    mine, theirs = (saved(receipt_file(HISTORY, [9], seat), f"{seat}.json") for seat in (0, 1))
    for flags in (["--public-key", SERVER.public_key.upper()], ["--receipt", mine, "--receipt", theirs]):
        done = verify(saved(RECORD), *flags)
        assert (done.exit_code, "unchecked" in done.output) == (0, False)
    assert verify(saved(RECORD), "--public-key", STRANGER.public_key).exit_code == 1


def test_an_altered_event_exits_1_and_is_named_last(saved):
    done = verify(saved(replaced(RECORD, ("events", 8, "at"), 5)))
    assert done.exit_code == 1
    assert done.output.splitlines()[-2] == "NOT SOUND: the chain check fails at event 9."


def test_json_has_the_audits_shape_and_standard_input_is_read():
    done = verify("-", "--json", input=canonical(replaced(RECORD, ("events", 8, "at"), "5")))
    report = json.loads(done.stdout)
    assert (done.exit_code, report["ok"]) == (1, False)
    assert report["checks"][0] == {
        "name": "format",
        "ok": False,
        "checked": True,
        "seq": 9,
        "detail": "In event 9, “at” is missing or of the wrong kind.",
    }


@pytest.mark.parametrize(
    ("document", "words"),
    [(b"", "is empty"), (b'{"format": "ti', "cut off"), (RECORD | {"version": 3}, "newer")],
)
def test_what_is_no_record_exits_2_with_one_line(saved, document, words):
    done = verify(saved(document))
    assert (done.exit_code, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert words in done.stderr
    assert words in json.loads(verify(saved(document), "--json").stdout)["error"]


def test_a_missing_file_a_folder_a_bad_receipt_file_and_a_bad_key_exit_2(saved, tmp_path):
    record = saved(RECORD)
    for arguments, words in [
        ([str(tmp_path / "none.json")], "No such file"),
        ([str(tmp_path)], "directory"),
        ([record, "--receipt", record], "not a receipt file"),
        ([record, "--public-key", "abc"], "64 hexadecimal digits"),
    ]:
        done = verify(*arguments)
        assert (done.exit_code, words in done.stderr) == (2, True)


@pytest.mark.parametrize(
    "path",
    [
        ("names", 0),
        ("table",),
        ("events", 0, "data", "game"),
        ("events", 3, "type"),
        ("events", 3, "data", ESCAPES),
        ("events", 3, ESCAPES),
    ],
)
def test_no_text_from_a_file_reaches_the_terminal_raw(saved, path):
    changed = replaced(RECORD, path, ESCAPES)
    receipts = saved(receipt_file(HISTORY, []) | {"table": ESCAPES}, "receipts.json")
    done = verify(saved(forged(changed, changed["events"])), "--receipt", receipts)
    assert done.exit_code in (1, 2)
    assert done.output.isascii()
    assert done.output.replace("\n", "").isprintable()
