"""A damaged data folder is never taken for a new one, and no acknowledged move is dropped in silence."""

import io
import json
import shlex
import shutil
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from service.cli import main
from service.cli.store import open_store
from service.context import Context
from service.ops.hosting import draft_folder
from service.ops.hosting.console import HostingError
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.installation import program
from service.ops.hosting.own_redis import own_redis
from service.ops.upkeep.backing_up import back_up
from service.ops.upkeep.backup_file import content_digest
from service.ops.upkeep.kept_backups import KeptBackups
from service.settings import Settings
from service.store.aof_rewrite import _rewrite
from service.store.connection import connect
from tests.support.api import Api
from tests.support.library import ended_table
from tests.support.servers import ROOT, Server, run_timeglas

MANIFEST = "redis/appendonlydir/appendonly.aof.manifest"
DAMAGES = {
    "removed": lambda file: file.unlink(),
    "emptied": lambda file: file.write_bytes(b""),
    "cut short": lambda file: file.write_bytes(file.read_bytes()[: file.stat().st_size // 2]),
    "cut at a line": lambda file: file.write_bytes(b"".join(file.read_bytes().splitlines(True)[:-1])),
    "ending in zeros": lambda file: file.write_bytes(
        file.read_bytes()[: file.stat().st_size * 2 // 3].ljust(file.stat().st_size, b"\0")
    ),
}


def all_that_is_stored(url):
    return content_digest(io.BytesIO(b"".join(back_up(connect(url)).pieces)))


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    """A server's folder after a clean stop, with games in both of Redis's files, and a backup of them all."""
    server = Server(tmp_path_factory.mktemp("used"), "--keep-backups", 0).start()
    try:
        ctx, api = Context(Settings(server.redis_url)), Api(server.url)
        games = [ended_table(api).id]
        _rewrite(ctx.redis)
        games += [ended_table(api).id, api.table("mare-balticum", 3).id]
        KeptBackups(server.data_dir / "backups", 14).add(ctx)
    finally:
        server.stop()
    with open_store(server.data_dir, None) as store:
        return SimpleNamespace(path=server.data_dir, games=games, stored=all_that_is_stored(store.redis_url))


@pytest.fixture
def folder(used, tmp_path):
    return shutil.copytree(used.path, tmp_path / "the games")


def contents(folder):
    """Redis logs why it could not load, and the rest only tell of processes."""
    files = (file for file in folder.rglob("*") if file.is_file() and file.suffix not in (".log", ".lock"))
    return {file: file.read_bytes() for file in files if file.name != "running.json"}


def refusal_or_all_games(folder, used):
    before = contents(folder)
    try:
        with open_store(folder, None, create=True) as store:
            assert all_that_is_stored(store.redis_url) == used.stored
    except HostingError as error:
        refusal = error.message
    else:
        return None
    assert contents(folder) == before
    return refusal


def must_give_the_games_back(refusal, folder, used):
    damaged = {file.name: raw for file, raw in contents(folder).items() if "backups" not in file.parts}
    command = shlex.split(refusal.splitlines()[-1])
    assert command[: len(program())] == program()
    assert CliRunner().invoke(main, command[len(program()) :]).exit_code == 0
    listed = json.loads(CliRunner().invoke(main, ["tables", "--json", "--data-dir", str(folder)]).stdout)
    assert {table["id"] for table in listed if table["status"] != "damaged"} >= set(used.games)
    kept = {file.name: raw for aside in folder.glob("replaced-*") for file, raw in contents(aside).items()}
    assert kept == damaged


@pytest.mark.parametrize("damage", DAMAGES)
def test_whichever_file_is_damaged_every_game_is_there_or_nothing_is_changed(used, tmp_path, damage):
    names, refused = [file.relative_to(used.path) for file in used.path.rglob("*") if file.is_file()], set()
    for number, name in enumerate(names):
        folder = shutil.copytree(used.path, tmp_path / str(number))
        DAMAGES[damage](folder / name)
        if refusal := refusal_or_all_games(folder, used):
            assert name.name in refusal or "Redis cannot open" in refusal
            must_give_the_games_back(refusal, folder, used)
            refused.add(name.suffix)
    assert refused >= {".aof", ".rdb", ".manifest"}


@pytest.mark.parametrize("lost", [["redis/appendonlydir"], ["redis"], ["redis", "timeglas.json"]], ids=str)
def test_a_folder_that_has_lost_all_its_games_is_not_a_new_one(used, folder, lost):
    for path in (folder / name for name in lost):
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    must_give_the_games_back(refusal_or_all_games(folder, used), folder, used)


def test_serve_says_what_is_wrong_and_what_to_do(used, folder):
    (folder / MANIFEST).unlink()
    done = run_timeglas("serve", "--port", 0, "--data-dir", folder)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.splitlines()[:2] == [
        f"Error: The data folder {folder} is damaged, so nothing was started or changed.",
        f"{folder / MANIFEST} is missing.",
    ]
    must_give_the_games_back(done.stderr, folder, used)


def test_the_backup_that_is_offered_is_the_latest_sound_one_wherever_they_were_kept(used, folder, tmp_path):
    elsewhere = (folder / "backups").rename(tmp_path / "elsewhere")
    [sound] = elsewhere.iterdir()
    sound.with_name(sound.name.replace("-1.backup", "-2.backup")).write_bytes(sound.read_bytes()[:-9])
    marker = json.loads((folder / "timeglas.json").read_text())
    (folder / "timeglas.json").write_text(json.dumps(marker | {"backup_dir": str(elsewhere)}))
    (folder / MANIFEST).unlink()
    assert str(sound) in refusal_or_all_games(folder, used)


@pytest.mark.parametrize("damage", ["removed", "emptied", "cut short", "ending in zeros"])
def test_a_folder_from_a_release_that_noted_no_lengths_is_checked_too(tmp_path, damage):
    folder = shutil.copytree(ROOT / "tests/fixtures/format-2/server/data", tmp_path / "data")
    DAMAGES[damage](next(folder.glob("redis/appendonlydir/*.incr.aof")))
    assert "No backup was found" in refusal_or_all_games(folder, None)


def test_after_a_kill_too_only_the_last_write_may_be_torn(tmp_path, capsys):
    folder = DataFolder(tmp_path)
    with folder.claimed(), own_redis(folder) as redis:
        connect(redis.url).set("noted", "move")
        redis.look()
        [file] = tmp_path.glob("redis/appendonlydir/*.incr.aof")
        noted = file.stat().st_size
        connect(redis.url).set("later", "move")
        redis.child.kill()

    sound = file.read_bytes()
    file.write_bytes(sound[: noted - 1].ljust(len(sound), b"\0"))
    assert "cannot be read past byte" in refusal_or_all_games(tmp_path, None)
    file.write_bytes(sound[:-1])
    with open_store(tmp_path, None) as store:
        assert connect(store.redis_url).mget("noted", "later") == [b"move", None]
    assert "was torn" in capsys.readouterr().err


@pytest.mark.parametrize("step", ["while it writes", "as it takes the games' place"])
def test_nothing_starts_after_a_restore_that_was_killed_and_it_can_be_run_again(
    used, tmp_path, monkeypatch, step
):
    def die(*arguments, **options):
        patch.setattr(shutil, "rmtree", lambda *arguments, **options: None)  # A kill allows no cleaning up.
        raise KeyboardInterrupt

    [backup], folder = (used.path / "backups").iterdir(), tmp_path / "new"
    restore = ["restore", str(backup), "--data-dir", str(folder)]
    with monkeypatch.context() as patch:
        if step == "while it writes":
            patch.setattr("service.ops.upkeep.restoring.rebuild", die)
        else:
            patch.setattr(draft_folder, "sync_folder", die)
        assert CliRunner().invoke(main, restore).exit_code == 1
    assert "Run the same restore again" in refusal_or_all_games(folder, used)
    assert CliRunner().invoke(main, restore).exit_code == 0
    assert all(game in CliRunner().invoke(main, ["tables", *restore[2:]]).stdout for game in used.games)
