"""A primary, two replicas and three Sentinels on loopback, with two web processes and two workers."""

from contextlib import ExitStack
from pathlib import Path

import psutil
import pytest
import redis

from service.ops.hosting import outside_redis
from service.ops.hosting.child import Child
from service.ops.hosting.console import HostingError
from service.ops.hosting.outside_redis import check_url, require_fit_to_serve, require_reachable
from service.ops.hosting.redis_program import find_redis
from service.settings import Settings
from service.store.connection import NotReplicatedError, connect
from service.store.sentinels import through_sentinels
from tests.faults.kills import playing
from tests.support.api import Api, Table, receive, refused
from tests.support.disputes import PASS
from tests.support.library import Club
from tests.support.servers import answers, free_port, wait_until

STORE = (
    "appendonly yes\nappendfsync always\nrepl-diskless-sync-delay 0\nrequirepass salmon\nmasterauth salmon\n"
)


class Node:
    def __init__(self, cleanup, folder, settings, *flags, password="salmon"):
        self.port = free_port()
        self.url = f"redis://:{password}@127.0.0.1:{self.port}"
        home = Path(folder, str(self.port))
        home.mkdir()
        (home / "conf").write_text(f"bind 127.0.0.1\nport {self.port}\ndir {home}\nsave ''\n{settings}")
        self.child = Child(
            "Redis", [find_redis().path, home / "conf", *flags], {"LC_ALL": "C"}, log=home / "log"
        )
        self.child.start()
        cleanup.callback(self.child.kill)
        wait_until(lambda: answers(self.url))
        self.client = cleanup.enter_context(connect(self.url))
        self.process = psutil.Process(self.client.info()["process_id"])


def replicated(cleanup, folder, replicas):
    primary = Node(cleanup, folder, STORE)
    others = [Node(cleanup, folder, f"{STORE}replicaof 127.0.0.1 {primary.port}") for _ in range(replicas)]
    wait_until(lambda: primary.client.publish("", "") == 0 and primary.client.wait(replicas, 100) == replicas)
    return primary, others


def watched(cleanup, folder, primary):
    settings = (
        f"requirepass herring\nsentinel monitor games 127.0.0.1 {primary.port} 2\n"
        "sentinel auth-pass games salmon\nsentinel down-after-milliseconds games 60000\n"
        "sentinel failover-timeout games 3000\n"
    )
    return [Node(cleanup, folder, settings, "--sentinel", password="herring") for _ in range(3)]


def is_ready(sentinel):
    facts = sentinel.client.info("sentinel")["master0"]
    return (facts["slaves"], facts["sentinels"]) == (2, 3)


def set_patience(sentinels, ms):
    for sentinel in sentinels:
        sentinel.client.execute_command("SENTINEL", "SET", "games", "down-after-milliseconds", ms)


def is_promoted(node):
    try:
        return node.client.info()["role"] == "master"
    except redis.ConnectionError:  # A promotion closes its connections.
        return False


def test_a_failover_under_play_loses_nothing(tmp_path, start_server):
    with ExitStack() as cleanup:
        primary, replicas = replicated(cleanup, tmp_path, 2)
        sentinels = watched(cleanup, tmp_path, primary)
        hosts = ",".join(f"127.0.0.1:{sentinel.port}" for sentinel in sentinels)
        url = f"redis+sentinel://:salmon@{hosts}/games/1?sentinel_password=herring&wait_for_replicas=1"
        workers = [start_server("--queue", "timers", command="worker", redis_url=url) for _ in range(2)]
        webs = [
            start_server(command="web", redis_url=url, env={"TIMEGLAS_RATE_LIMITS": "off"}) for _ in range(2)
        ]
        wait_until(lambda: all(map(is_ready, sentinels)))
        table = Api(webs[0].url).table("blackrock-city", 2)
        elsewhere = Table(Api(webs[1].url), table.id, tokens=table.tokens)

        with playing([web.url for web in webs], tables=1) as (go_on, tally):
            go_on()
            # The hardest case: the old primary closes no connection, and the first Sentinel is gone as well.
            sentinels[0].child.kill()
            primary.process.suspend()
            # Only now, so that a busy machine cannot set off a failover of its own.
            set_patience(sentinels[1:], 500)
            wait_until(lambda: any(map(is_promoted, replicas)), timeout=120)
            set_patience(sentinels[1:], 60_000)
            go_on()
            go_on()

        assert tally["timers fired"] + tally["timers restarted"] + tally["timers given time back"] >= 3
        socket = elsewhere.socket(1)
        receive(socket)
        assert table.move(0, PASS)["seq"] == receive(socket)["seq"]
        socket.close()
        for process in (*webs, *workers):
            assert process.process.poll() is None
            assert not any(word in process.output() for word in ("Traceback", "salmon", "herring"))


def test_waiting_for_a_replica_tells_nobody_of_a_move_that_a_failover_would_lose(tmp_path):
    with ExitStack() as cleanup:
        primary, [replica] = replicated(cleanup, tmp_path, 1)
        careful, hasty = Club(f"{primary.url}?wait_for_replicas=1"), Club(primary.url)
        table = careful.table("blackrock-city", 2)
        prompt, log = table.view(0)["prompt"], table.events()

        replica.client.execute_command("REPLICAOF", "NO", "ONE")
        cleanup.enter_context(pytest.MonkeyPatch.context()).setattr("service.store.connection.REPLICA_MS", 20)

        for _ in range(2):
            refused(table.send(0, PASS, prompt, key="once"), 503)
        refused(careful.get(table.path), 503)
        with pytest.raises(NotReplicatedError):
            careful.redis.pipeline().set("note", "lost").execute()
        # Without the option, the same move is acknowledged, and the new primary does not have it.
        assert (
            Table(hasty, table.id, tokens=table.tokens).send(0, PASS, prompt, key="once").status_code == 200
        )
        assert Table(Club(replica.url), table.id).events() == log


@pytest.mark.parametrize(
    "url",
    [
        "redis+sentinel://127.0.0.1:1",
        "redis+sentinel:///games",
        "redis+sentinel://127.0.0.1:1,/games",
        "redis+sentinel://127.0.0.1:one/games",
        "redis+sentinel://127.0.0.1:1/games/first",
        "redis+sentinel://:her/ring@127.0.0.1:1/games",
        "redis+sentinel://127.0.0.1:1/games?colour=red",
        "http+sentinel://127.0.0.1:1/games",
        "redis://127.0.0.1:1?wait_for_replicas=-1",
        "redis://127.0.0.1:1?wait_for_replicas=yes",
    ],
)
def test_a_bad_url_is_refused(url):
    with pytest.raises(ValueError, match=r"redis\+sentinel://"):
        check_url(url)


def test_what_is_wrong_with_a_sentinel_url_is_said_without_its_passwords(tmp_path, capsys, monkeypatch):
    with ExitStack() as cleanup:
        primary = Node(cleanup, tmp_path, STORE)
        place = f"127.0.0.1:{watched(cleanup, tmp_path, primary)[0].port}"
        url = f"redis+sentinel://:salmon@{place}/games?sentinel_password=herring"
        check_url(url.replace("redis+", "rediss+"))
        require_reachable(url)
        with monkeypatch.context() as patch:
            patch.setattr(outside_redis, "time", None)  # So that it fails where it would wait.
            with pytest.raises(AttributeError, match="sleep"):
                require_fit_to_serve(Settings(url))
        [line] = capsys.readouterr().err.splitlines()
        assert "has too few replicas" in line
        require_fit_to_serve(Settings(f"{url}&wait_for_replicas=0"))
        for right, wrong, words in [
            ("/games", "/other", "no Sentinel names a working primary for 'other'"),
            ("herring", "flounder", "want another sentinel_password"),
            ("salmon", "flounder", "wants another user name or password"),
        ]:
            with pytest.raises(HostingError, match=f"at {place}.*{words}") as error:
                require_reachable(url.replace(right, wrong))
            assert not any(word in error.value.message for word in ("salmon", "herring", "flounder"))


def test_the_sentinels_get_their_tls_options_as_the_primary_does():
    query = {"ssl_check_hostname": "false", "ssl_ca_certs": "/a b.pem"}
    _, options = through_sentinels("rediss+sentinel://127.0.0.1:1/games", query)
    access = options["finder"]._sentinels.sentinel_kwargs
    assert (access["ssl_check_hostname"], access["ssl_ca_certs"]) == (False, "/a b.pem")
