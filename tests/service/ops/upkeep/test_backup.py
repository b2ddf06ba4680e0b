"""`timeglas backup` and `timeglas restore`."""

import gzip
import io
import json
import os
import random
import stat
import subprocess
import sys

import pytest

from service.cli.store import open_store
from service.ops.hosting.console import HostingError
from service.ops.hosting.outside_redis import require_reachable
from service.ops.upkeep import backing_up, restoring
from service.ops.upkeep.backup_file import UnreadableBackupError, read_entries
from service.ops.upkeep.inventory import matching
from service.ops.whole_file import whole_file
from service.store import keys
from service.store.connection import connect
from tests.support.api import Table, ok
from tests.support.disputes import PASS, audit, dispute
from tests.support.furnishing import answers
from tests.support.library import Club, annotate
from tests.support.servers import ROOT, TIMEGLAS, environment


@pytest.fixture
def file(home, cli, tmp_path):
    path = tmp_path / "games.backup"
    assert cli("backup", path, "--redis-url", home.url).output == f"Saved 10 tables in {path}.\n"
    return path


def lasting_keys(redis):
    # Advice that is asked for lapses, and so does its place in the queue.
    return {key for key in matching(redis, "*") if redis.ttl(key) == -1} - {keys.due("advice")}


def entries(backup):
    """Without the order of hashes and sets, which means nothing."""
    order = {"hash": lambda value: dict(zip(value[::2], value[1::2], strict=True)), "set": set}
    _, *lines, _ = map(json.loads, gzip.decompress(b"".join(backup.pieces)).splitlines())
    return {line["key"]: order.get(line["type"], list)(line["value"]) for line in lines}


def test_a_restore_into_an_empty_folder_brings_everything_back(home, file, cli, tmp_path):
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    folder = tmp_path / "new"
    said = cli("restore", file, "--data-dir", folder)
    assert said.stdout == f"Restored 10 tables into {folder}.\n"
    assert "5 tables had not ended" in said.stderr
    assert "may know what comes out of the bag" in said.stderr
    assert {path.name for path in folder.iterdir()} == {"redis", "timeglas.json", "timeglas.lock"}

    with open_store(folder, None) as store:
        new = Club(store.redis_url)
        assert lasting_keys(new.redis) == lasting_keys(home.club.redis)
        assert ok(new.get("/server")) == ok(home.club.get("/server"))
        for name in ("waiting", "rematch", "branch", "running", "timed"):
            old = home.furniture.tables[name]
            table = Table(new, old.id)
            *before, last = table.events()
            assert (before, last["type"]) == (old.events(), "TableRestored")
            assert audit(table)["ok"]

        # The hourglass ran out while the game lay in a file, and starts again.
        timed = Table(new, home.timed.id, tokens=home.timed.tokens)
        assert timed.send(0, PASS, home.timed.view(0)["prompt"]).status_code == 409
        timed.move(0, PASS)
        kinds = [event["type"] for event in timed.events()]
        assert "TimerRestarted" in kinds
        assert "HourglassRanOut" not in kinds

        new.ctx.clock = home.club.ctx.clock
        ended = ["finished", "imported", "asked"]
        assert answers(new, home.furniture, ended) == answers(home.club, home.furniture, ended)
        assert beside_the_logs(new.redis) == beside_the_logs(home.club.redis)


def beside_the_logs(redis):
    logs = (":events", ":about", ":refusals:0")
    return {key: value for key, value in entries(backing_up.back_up(redis)).items() if not key.endswith(logs)}


def test_it_goes_through_a_pipe_into_another_redis_with_any_bytes(home, cli, other_club):
    odd = keys.table(home.finished.id, "future")
    home.club.redis.zadd(odd, {bytes(range(256)): 0.1, **{str(n): n for n in range(600)}})
    piped = cli("backup", "-", "--redis-url", home.url).stdout_bytes
    cli("restore", "-", "--redis-url", other_club.ctx.settings.redis_url, input=piped)
    assert other_club.redis.zrange(odd, 0, -1, withscores=True) == home.club.redis.zrange(
        odd, 0, -1, withscores=True
    )


def test_whatever_changes_during_a_backup_it_is_of_one_instant(home, cli, monkeypatch):
    dumps = backing_up.json.dumps

    def change_then_go_on(copied):
        """Every table has been copied by now."""
        monkeypatch.undo()
        home.running.play(until=lambda view: view["state"]["round"] > 1)
        dispute(home.timed, 0, 2)
        annotate(home.branch, home.branch.tokens[0], 1, "This wakes nobody.", private=True)
        home.club.table("blackrock-city", 2)
        home.club.redis.delete(anew := keys.events(home.imported.id))
        home.club.redis.xadd(anew, {"event": "of another game"}, "1-0")
        home.club.ctx.side_store.announce(home.imported.id)
        cli("delete", home.waiting.id, "--yes", "--redis-url", home.url)
        return dumps(copied)

    monkeypatch.setattr(backing_up, "json", type("Json", (), {"dumps": change_then_go_on}))
    during = backing_up.back_up(home.club.redis)
    assert backing_up.json.dumps is dumps
    assert entries(during) == entries(backing_up.back_up(home.club.redis))


def test_a_backup_replaces_no_file_unasked_and_works_while_writes_are_refused(home, file, cli):
    file.write_text("mine")
    assert "exists already" in cli("backup", file, "--redis-url", home.url, status=1).output
    assert (
        "not an ordinary file"
        in cli("backup", file.parent, "--force", "--redis-url", home.url, status=1).output
    )
    assert "No such file" in cli("backup", file.parent / "no/such", "--redis-url", home.url, status=1).output
    assert file.read_text() == "mine"
    home.club.redis.config_set("maxmemory", 1)
    try:
        cli("backup", file, "--force", "--redis-url", home.url)
    finally:
        home.club.redis.config_set("maxmemory", 0)
    assert list(file.parent.iterdir()) == [file]
    assert stat.S_IMODE(file.stat().st_mode) == 0o600


def test_a_place_that_has_games_is_refused_unless_they_are_to_be_moved_aside(home, file, cli, tmp_path):
    before = home.club.everything()
    assert "holds Timeglas data already" in cli("restore", file, "--redis-url", home.url, status=1).output
    assert home.club.everything() == before

    folder = tmp_path / "used"
    with open_store(folder, None, create=True) as store:
        connect(store.redis_url).set("timeglas:catch", "cod")
    assert "holds games already" in cli("restore", file, "--data-dir", folder, status=1).output
    said = cli("restore", file, "--replace", "--data-dir", folder)
    [aside] = folder.glob("replaced-*")
    assert str(aside) in said.stderr
    for place, catch in ((folder, None), (aside, b"cod")):
        with open_store(place, None) as store:
            assert connect(store.redis_url).get("timeglas:catch") == catch


def test_other_files_in_the_folder_are_no_obstacle_and_are_left_alone(file, cli):
    (file.parent / ".DS_Store").write_text("Finder's")
    cli("restore", file, "--data-dir", file.parent)
    assert (file.parent / ".DS_Store").read_text() == "Finder's"


def relined(raw, edit):
    return gzip.compress(b"".join(edit(gzip.decompress(raw).splitlines(keepends=True))), 1)


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda raw: b"", "is not a Timeglas backup"),
        (lambda raw: b'{"format": "timeglas-record"}', "is not a Timeglas backup"),
        (lambda raw: raw[:-1], "is damaged or cut short"),
        (lambda raw: raw + raw, "is damaged or cut short"),
        (lambda raw: relined(raw, lambda lines: lines[:-1]), "is damaged or cut short"),
        (lambda raw: relined(raw, lambda lines: lines[:5] + lines[6:]), "is damaged or cut short"),
        (
            lambda raw: relined(raw, lambda lines: [x.replace(b'y":"timeglas:', b'y":"x') for x in lines]),
            "is damaged",
        ),
        (
            lambda raw: relined(raw, lambda lines: [x.replace(b'"stream"', b'"FLUSHALL"') for x in lines]),
            "is damaged",
        ),
        (
            lambda raw: relined(raw, lambda lines: [x.replace(b'"version":', b'"version":9') for x in lines]),
            "newer",
        ),
    ],
)
def test_a_damaged_file_is_refused_before_anything_is_made(file, cli, tmp_path, damage, words):
    file.write_bytes(damage(file.read_bytes()))
    [line] = cli("restore", file, "--data-dir", tmp_path / "new", status=1).output.splitlines()
    assert words in line
    assert not (tmp_path / "new").exists()


def test_no_flipped_bit_changes_what_is_read(file):
    raw, dice = file.read_bytes(), random.Random(0)
    sound = list(read_entries(io.BytesIO(raw)))
    refused = 0
    for _ in range(25):
        flipped = bytearray(raw)
        flipped[dice.randrange(len(raw))] ^= 1 << dice.randrange(8)
        try:
            assert list(read_entries(io.BytesIO(flipped))) == sound
        except UnreadableBackupError:
            refused += 1
    assert refused > 20


def test_a_restore_that_fails_leaves_nothing_and_can_be_run_again(
    file, cli, tmp_path, other_club, monkeypatch
):
    def interrupt(*arguments, **options):
        raise KeyboardInterrupt

    url, folder = other_club.ctx.settings.redis_url, tmp_path / "new"
    with monkeypatch.context() as patch:
        patch.setattr(restoring, "rebuild", interrupt)
        cli("restore", file, "--data-dir", folder, status=1)
        cli("restore", file, "--redis-url", url, status=1)
        assert other_club.redis.keys() == []
        assert {path.name for path in folder.rglob("*")} == {"timeglas.lock"}

        # As after kill -9, which allows no cleaning up.
        patch.setattr(restoring, "suppress", interrupt)
        cli("restore", file, "--redis-url", url, status=1)
    with pytest.raises(HostingError, match="is unfinished"):
        require_reachable(url)
    cli("restore", file, "--redis-url", url)
    require_reachable(url)
    cli("restore", file, "--data-dir", folder)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("megabytes", "words"), [(240, "unpacks to far more than"), (60, "more than there is memory for")]
)
def test_a_small_file_that_unpacks_to_gigabytes_gets_one_line(tmp_path, megabytes, words):
    start = b'{"format":"timeglas-backup","version":2}\n{"key":"timeglas:x","type":"list","value":['
    pieces = [gzip.compress(start), *[gzip.compress(b"[]," * 333_333)] * megabytes, gzip.compress(b"[]]}\n")]
    (tmp_path / "big.backup").write_bytes(b"".join(pieces))
    capped = ["sh", "-c", 'ulimit -v 600000; exec "$@"', "sh", *TIMEGLAS]
    command = [*capped, "restore", tmp_path / "big.backup", "--data-dir", tmp_path / "new"]
    done = subprocess.run(command, cwd=ROOT, env=environment(), capture_output=True, text=True)
    [line] = done.stderr.splitlines()
    assert (done.returncode, words in line) == (1, True), line


def test_a_file_whose_writer_is_killed_or_meets_a_full_disk_is_not_left_behind(tmp_path):
    (tmp_path / "record.json").write_text("as it was")
    imports = "import os, pathlib, resource; from service.cli.files import save, whole_file"
    for failure, last_words in {
        "with whole_file(path) as file: file.write(bytes(9999)); file.flush(); os.kill(os.getpid(), 9)": "",
        "resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)); save(bytes(9999), path, '')": "too large",
    }.items():
        program = f"{imports}\npath = pathlib.Path({str(tmp_path / 'record.json')!r})\n{failure}"
        done = subprocess.run([sys.executable, "-c", program], cwd=ROOT, capture_output=True, text=True)
        assert done.returncode != 0
        assert done.stderr.strip().endswith(last_words)
        assert {path.name: path.read_text() for path in tmp_path.iterdir()} == {"record.json": "as it was"}


def test_where_a_draft_needs_a_name_the_next_one_clears_away_what_a_kill_left(tmp_path, monkeypatch):
    monkeypatch.delattr(os, "O_TMPFILE", raising=False)
    (tmp_path / ".timeglas-killed.part").touch()
    os.utime(tmp_path / ".timeglas-killed.part", (0, 0))
    with whole_file(tmp_path / "new") as file:
        file.write(b"whole")
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"new": b"whole"}
