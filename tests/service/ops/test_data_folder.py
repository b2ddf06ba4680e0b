import json
import os
import stat
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest

from service.cli.store import open_store
from service.ops.hosting.console import HostingError
from service.store.connection import connect
from service.store.formats import FORMAT_VERSION
from tests.support.servers import ROOT, TIMEGLAS, answers, environment, run_timeglas, wait_until


def test_its_redis_is_durable_and_for_this_user_only(tmp_path):
    tmp_path.chmod(0o755)
    with open_store(tmp_path, None, create=True) as store, connect(store.redis_url) as client:
        wanted = {"appendonly": "yes", "appendfsync": "always", "maxmemory-policy": "noeviction", "port": "0"}
        assert client.config_get(*wanted) == wanted
        socket = tmp_path / client.config_get("unixsocket")["unixsocket"]
        for path in [
            socket,
            socket.parent,
            tmp_path / "redis",
            *(tmp_path / "redis/appendonlydir").iterdir(),
        ]:
            assert stat.S_IMODE(path.stat().st_mode) & 0o077 == 0, path
        version = client.info()["redis_version"]
    marker = json.loads((tmp_path / "timeglas.json").read_text())
    files = (tmp_path / "redis/appendonlydir").glob("*.aof.1.*")
    assert marker == {
        "format": "timeglas-data",
        "version": FORMAT_VERSION,
        "redis_version": version,
        "lengths": {file.name: file.stat().st_size for file in files},
    }


@pytest.mark.parametrize("name", ["long" * 50, "ø %41?#'\""], ids=["long", "odd"])
def test_a_stopped_servers_store_opens_at_any_path_and_is_stopped_again(tmp_path_factory, name):
    folder = tmp_path_factory.mktemp("d") / name
    with open_store(folder, None, create=True) as store:
        connect(store.redis_url).set("catch", "cod")
    assert not answers(store.redis_url)
    with open_store(folder, None) as store:
        assert connect(store.redis_url).get("catch") == b"cod"


def test_a_running_servers_store_is_shared_and_left_running(server):
    with open_store(server.data_dir, None) as store:
        assert store.redis_url == server.redis_url
    assert answers(server.redis_url)


def test_a_redis_url_wins_over_the_folder(tmp_path, redis_url):
    with open_store(tmp_path, redis_url) as store:
        assert store.redis_url == redis_url
    assert list(tmp_path.iterdir()) == []


def test_a_mistyped_folder_is_not_made(tmp_path):
    with (
        pytest.raises(HostingError, match="There is no Timeglas data in"),
        open_store(tmp_path / "gmaes", None),
    ):
        pass
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("marker", "message"),
    [
        ('{"version": 99}', "was written by a newer Timeglas"),
        ("[]", "cannot be read"),
        ("{", "cannot be read"),
    ],
)
def test_a_folder_in_an_unknown_format_is_left_alone(tmp_path, marker, message):
    (tmp_path / "timeglas.json").write_text(marker)
    with pytest.raises(HostingError, match=message), open_store(tmp_path, None):
        pass
    assert (tmp_path / "timeglas.json").read_text() == marker


def test_root_changes_nothing_in_another_users_folder(tmp_path, monkeypatch):
    with open_store(tmp_path / "games", None, create=True):
        pass
    if os.geteuid() == 0:
        for path in [tmp_path, *tmp_path.rglob("*")]:
            os.chown(path, 1, 1)
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    before = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")}
    for folder in ("games", "not/yet/made"):
        with (
            pytest.raises(HostingError, match=r"belongs to the user .* sudo -u"),
            open_store(tmp_path / folder, None, create=True),
        ):
            pass
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*")} == before


def test_commands_on_a_stopped_folder_take_turns(tmp_path):
    def count(_):
        with open_store(tmp_path, None, create=True) as store, connect(store.redis_url) as client:
            return [client.incr("turns") for _ in range(20)]

    with ThreadPoolExecutor(3) as pool:
        assert sorted(pool.map(count, range(3))) == [[*range(n, n + 20)] for n in (1, 21, 41)]


@pytest.mark.slow
def test_serve_waits_for_a_command_and_the_next_command_shares_its_store(tmp_path):
    log, folder = tmp_path / "output.txt", tmp_path / "games"
    with open_store(folder, None, create=True), log.open("wb") as output:
        command = [*TIMEGLAS, "serve", "--port", "0", "--data-dir", folder]
        server = subprocess.Popen(command, cwd=ROOT, env=environment(), stdout=output, stderr=output)
        try:
            wait_until(lambda: "Waiting for another Timeglas" in log.read_text())
        except BaseException:
            server.kill()
            raise
    try:
        wait_until(lambda: "Ctrl-C" in log.read_text())
        port = log.read_text().partition("http://127.0.0.1:")[2].split()[0]
        assert run_timeglas("operator", "--data-dir", folder).stdout.startswith(f"http://127.0.0.1:{port}/")
    finally:
        server.terminate()
        server.wait()
