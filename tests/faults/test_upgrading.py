"""A store in an older format is backed up, migrated and marked, in that order, before anything uses it."""

import json
import shutil
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from click.testing import CliRunner

from service.cli import main
from service.cli.store import open_store
from service.context import Context
from service.ops.hosting.console import HostingError
from service.ops.hosting.upgrading import bring_up_to_date
from service.ops.upkeep import migrating
from service.ops.upkeep.backup_file import format_of
from service.ops.upkeep.kept_backups import KeptBackups
from service.store import formats, keys
from service.store.connection import connect
from tests.support.library import ended_table
from tests.support.servers import ROOT, wait_until

NOW = formats.FORMAT_VERSION
FORMAT_1 = ROOT / "tests/fixtures/format-1/server"


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(FORMAT_1 / "data", tmp_path / "data")


@pytest.fixture
def migrations(monkeypatch):
    """The store's format at each call of `migrate`."""
    calls, migrate = [], migrating.migrate

    def noted(ctx):
        calls.append(ctx.redis.get(keys.FORMAT))
        time.sleep(0.05)
        migrate(ctx)

    monkeypatch.setattr(migrating, "migrate", noted)
    return calls


@pytest.fixture
def older(club):
    ended_table(club)
    club.redis.set(keys.FORMAT, NOW - 1)
    return club


def format_in(backup):
    with backup.open("rb") as file:
        return format_of(file)


def marked(folder):
    return json.loads((folder / "timeglas.json").read_text())["version"]


def test_a_folder_is_backed_up_as_it_was_and_migrated_once(folder, migrations):
    for _ in range(2):
        with open_store(folder, None) as store:
            assert formats.newest_format(connect(store.redis_url)) == NOW
    [backup] = (folder / "backups").iterdir()
    assert (format_in(backup), migrations, marked(folder)) == (1, [b"1"], NOW)


def test_a_new_store_is_only_marked(tmp_path, migrations):
    with open_store(tmp_path, None, create=True) as store:
        assert connect(store.redis_url).get(keys.FORMAT) == b"%d" % NOW
    assert (migrations, (tmp_path / "backups").exists()) == ([], False)


def test_the_backup_command_migrates_nothing(folder, migrations, tmp_path):
    assert CliRunner().invoke(main, ["backup", str(tmp_path / "b"), "--data-dir", str(folder)]).exit_code == 0
    assert (format_in(tmp_path / "b"), migrations, marked(folder)) == (1, [], 1)


def test_without_a_backup_nothing_is_migrated(folder, migrations):
    (folder / "backups").write_text("in the way")
    with pytest.raises(HostingError, match="no backup could be made"), open_store(folder, None):
        pass
    assert (migrations, marked(folder)) == ([], 1)


def test_one_that_is_cut_short_keeps_earlier_releases_out_and_goes_on_with_no_second_backup(
    folder, monkeypatch, tmp_path
):
    with monkeypatch.context() as patch:
        patch.setattr(migrating, "migrate", lambda ctx: 1 / 0)
        with pytest.raises(ZeroDivisionError), open_store(folder, None):
            pass
    CliRunner().invoke(main, ["backup", str(tmp_path / "half"), "--data-dir", str(folder)])
    assert (marked(folder), format_in(tmp_path / "half")) == (NOW, NOW)

    calls = []
    monkeypatch.setattr(migrating, "migrate", calls.append)
    with open_store(folder, None):
        assert (len(calls), len([*(folder / "backups").iterdir()])) == (1, 1)
    CliRunner().invoke(main, ["restore", str(tmp_path / "half"), "--data-dir", str(tmp_path / "new")])
    assert len(calls) == 2


def test_an_older_backup_is_migrated_as_it_is_restored(club, migrations):
    restore = ["restore", str(FORMAT_1 / "games.backup"), "--redis-url", club.ctx.settings.redis_url]
    assert CliRunner().invoke(main, restore).exit_code == 0
    assert (migrations, formats.stored_format(club.redis)) == ([None], NOW)


def test_of_processes_that_start_together_on_one_redis_one_migrates(older, migrations, tmp_path):
    def start(_):
        bring_up_to_date(Context(older.ctx.settings), KeptBackups(tmp_path, 14))
        return formats.stored_format(older.redis)

    with ThreadPoolExecutor(3) as pool:
        assert [*pool.map(start, range(3))] == [NOW] * 3
    [backup] = tmp_path.iterdir()
    assert (len(migrations), format_in(backup)) == (1, NOW - 1)


def test_nothing_is_migrated_under_a_running_server(older, migrations, tmp_path):
    roll_call, closed = older.ctx.roll_call, threading.Event()
    roll_call.join("an earlier server")
    threading.Thread(target=roll_call.stay, args=("an earlier server", closed), daemon=True).start()
    try:
        wait_until(lambda: any(roll_call.alive().values()))
        with pytest.raises(HostingError, match="still serving"):
            bring_up_to_date(older.ctx, KeptBackups(tmp_path, 14))
    finally:
        closed.set()
    assert migrations == []


def test_a_redis_in_a_newer_format_is_refused(club, tmp_path):
    club.redis.set(keys.FORMAT, NOW + 1)
    with (
        pytest.raises(HostingError, match="newer Timeglas"),
        open_store(tmp_path, club.ctx.settings.redis_url),
    ):
        pass


def test_a_redis_that_has_been_emptied_is_not_begun_anew_in_silence(club, tmp_path, capsys):
    backup = KeptBackups(tmp_path, 14).add(club.ctx)
    club.redis.flushall()
    bring_up_to_date(club.ctx, KeptBackups(tmp_path, 14))
    assert f"Earlier games are in {backup}" in capsys.readouterr().err
