"""Records that were written by earlier versions. They are never made again: they must keep verifying."""

import subprocess
import sys
from pathlib import Path
from typing import get_args

import pytest

from events.canonical import canonical
from events.games import EDITIONS
from events.record.building import build_record, history_of, import_id
from events.record.reading import read_record
from events.record.verifying import verify_record
from events.table.commands import StoredCommand
from events.table.view import view
from tests.support.games import started
from tests.support.records import SERVER, STRANGER, forged, record_of, replaced

ROOT = Path(__file__).parents[3]
FORMAT_1 = ROOT / "tests/fixtures/format-1"
NAMES = ["mare-balticum", "blackrock-city", "branch"]


def stored(name):
    return read_record((FORMAT_1 / f"{name}.json").read_bytes())


def standalone_check(path, *arguments):
    # -I keeps the checkout off the path.
    command = [sys.executable, "-I", ROOT / "docs/check_record.py", path, *arguments]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("name", NAMES)
def test_a_stored_record_verifies_and_folds_to_its_result(name):
    record = stored(name)
    report = verify_record(record, public_key=SERVER.public_key)
    assert all(check.ok and check.checked for check in report.checks)
    assert report.is_unsigned
    shown = view(history_of(record), None)
    assert (shown["result"], shown["branch"]) == (record["events"][-1]["data"]["result"], name == "branch")


@pytest.mark.parametrize("name", NAMES)
def test_another_server_exports_the_same_game_under_its_own_seal(name):
    record = stored(name)
    parts = (record[part] for part in ("public_key", "signature", "names", "annotations", "disputes"))
    again = build_record(history_of(record), *parts, STRANGER)
    assert again | {"seal": None} == record | {"seal": None}
    assert (verify_record(again).ok, import_id(again)) == (True, import_id(record))


def test_an_imports_id_depends_on_the_game_and_on_who_signed_it():
    record = stored("branch")
    records = [record, forged(record, record["events"], STRANGER), stored("mare-balticum")]
    assert len(set(map(import_id, records))) == 3


def test_a_running_game_has_no_record():
    with pytest.raises(ValueError, match="ended"):
        record_of(started("blackrock-city", 2))


@pytest.mark.parametrize("name", NAMES)
def test_the_standalone_script_accepts_a_stored_record(name):
    done = standalone_check(FORMAT_1 / f"{name}.json", SERVER.public_key)
    assert (done.returncode, done.stdout.splitlines()[0]) == (0, f"ok: {len(stored(name)['events'])} events")


@pytest.mark.parametrize(
    ("path", "value", "fault"),
    [
        (("seed",), "0" * 64, "the seed"),
        (("events", 8, "at"), 1, "event 9"),
        (("events", -1), ..., "stops before the end"),
        (("signature",), "0" * 128, "the signature"),
        (("disputes", 0, "attestations", 0, "verdict"), "rejected", "an attestation"),
        (("names", 0), "Eve", "the seal"),
        (("version",), 1, "another key"),
    ],
)
def test_the_standalone_script_names_what_was_changed(tmp_path, path, value, fault):
    (tmp_path / "record.json").write_bytes(canonical(replaced(stored("blackrock-city"), path, value)))
    done = standalone_check(tmp_path / "record.json", STRANGER.public_key)
    assert done.returncode == 1
    assert fault in done.stderr


def test_the_manual_names_every_event_type_and_command():
    manual = (ROOT / "docs/record.md").read_text(encoding="utf-8")
    names = {event["type"] for name in NAMES for event in stored(name)["events"]}
    names |= {kind.__name__ for game in EDITIONS for kind in game.facts}
    names |= {command.__struct_config__.tag for command in get_args(StoredCommand)}
    assert [name for name in names if f"`{name}`" not in manual] == []
