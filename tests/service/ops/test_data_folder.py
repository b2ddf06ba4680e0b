import json
import stat

import pytest

from service.cli.store import open_store
from service.ops.hosting.console import HostingError
from service.store.connection import connect
from tests.support.servers import answers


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
    assert marker == {"format": "timeglas-data", "version": 2, "redis_version": version}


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
    [('{"version": 3}', "was written by a newer Timeglas"), ("[]", "Cannot read"), ("{", "Cannot read")],
)
def test_a_folder_in_an_unknown_format_is_left_alone(tmp_path, marker, message):
    (tmp_path / "timeglas.json").write_text(marker)
    with pytest.raises(HostingError, match=message), open_store(tmp_path, None):
        pass
    assert (tmp_path / "timeglas.json").read_text() == marker
