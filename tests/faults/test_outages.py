"""Redis is gone, hangs or refuses writes under a running server, and then comes back."""

import json
import shutil
from collections import namedtuple
from contextlib import contextmanager

import httpx
import psutil
import pytest
import redis
from playwright.sync_api import expect

from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.own_redis import own_redis
from service.store.connection import connect
from tests.support.api import receive, refused
from tests.support.disputes import HOURGLASS
from tests.support.processes import children_named, is_alive, suspended
from tests.support.servers import answers, running_redis, wait_until

SAYS_SO = "The server cannot reach its store just now."


def frozen(server):
    return suspended(*children_named(server, "redis-server"))


@contextmanager
def gone(server):
    [store] = children_named(server, "redis-server")
    # Or it would start Redis again at once.
    with suspended(psutil.Process(server.process.pid)):
        store.kill()
        wait_until(lambda: not is_alive(store))
        yield


@contextmanager
def refusing(server, setting):
    with connect(server.redis_url) as client:
        client.config_set(setting, 1)
        try:
            yield
        finally:
            client.config_set(setting, 0)


def processes(server):
    return children_named(server, "worker_processes") + children_named(server, "web_process")


def recovers(server, table, socket, prompt):
    """The refused move is stored once, a worker applies the hourglass, and the socket hears of it."""
    wait_until(lambda: table.send(1, HOURGLASS, prompt, key="again").status_code == 200)
    wait_until(lambda: any(event["type"] == "HourglassRanOut" for event in table.events()))
    assert [event["type"] for event in table.events()].count("HourglassTurned") == 1
    while receive(socket)["seq"] < table.view()["seq"]:
        pass
    socket.close()


@pytest.mark.parametrize("outage", [gone, frozen])
def test_without_redis_requests_get_a_503_pages_say_so_and_all_recovers(server, remote, device, outage):
    table = remote.table("blackrock-city", 2, hourglass_seconds=1)
    tab, prompt, before = device.sit(table, 0), table.view(1)["prompt"], processes(server)
    earlier = len(server.output())

    with outage(server):
        assert refused(table.send(1, HOURGLASS, prompt, key="again"), 503)["code"] == "unavailable"
        assert httpx.get(f"{server.url}/healthz", trust_env=False).status_code == 503
        tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(tab.page.locator("#offline")).to_be_visible()
        other = device.open(table.path)
        expect(other.page.get_by_text(SAYS_SO)).to_be_visible()

    wait_until(lambda: remote.get(table.path).status_code == 200)
    recovers(server, table, table.socket(0), prompt)
    tab.wait_for_seq(table.view()["seq"])
    expect(tab.page.locator("#offline")).to_be_hidden()
    other.wait_live()
    assert processes(server) == before
    assert "Traceback" not in server.output()[earlier:]
    device.forgive("503")


@pytest.mark.parametrize("setting", ["maxmemory", "min-replicas-to-write"])
def test_while_writes_are_refused_reads_go_on_and_then_all_recovers(server, remote, device, setting):
    table = remote.table("blackrock-city", 2, hourglass_seconds=1)
    due = remote.table("blackrock-city", 2, hourglass_seconds=1)
    device.hold(table, table.tokens[0])
    prompt, before, earlier = table.view(1)["prompt"], processes(server), len(server.output())
    deadline = due.move(1, HOURGLASS)["deadlines"]["hourglass"]

    with refusing(server, setting):
        log = table.events()
        assert refused(table.send(1, HOURGLASS, prompt, key="again"), 503)["code"] == "unavailable"
        refused(remote.post("/tables", {"game": "blackrock-city", "seats": 2}), 503)
        socket, tab = table.socket(0), device.open(f"{table.path}?seat=0").wait_live()
        assert json.loads(socket.recv())["seq"] == tab.seq == log[-1]["seq"]
        for path in ("/", "/library", f"{table.path}/replay", f"{table.path}/audit"):
            assert device.context.request.get(server.url + path).status == 200
        tab.press(tab.button("Pass"))
        expect(tab.page.locator("#notice")).to_contain_text(SAYS_SO)
        wait_until(lambda: due.view()["now"] > deadline + 100)
        assert table.events() == log

    wait_until(lambda: due.view()["deadlines"]["hourglass"] != deadline)
    recovers(server, table, socket, prompt)
    tab.wait_for_seq(table.view()["seq"])
    assert processes(server) == before
    assert "Traceback" not in server.output()[earlier:]
    device.forgive("503")


def test_once_redis_has_hung_nobody_else_waits_for_it():
    with running_redis() as url, connect(url, answer_seconds=0.3) as client:
        with suspended(psutil.Process(client.info()["process_id"])):
            with pytest.raises(redis.TimeoutError):
                client.ping()
            with pytest.raises(redis.ConnectionError, match="does not answer"):
                client.set("sent", 1)
        wait_until(lambda: answers(url) and _answers(client))
        assert client.get("sent") is None


def _answers(client):
    try:
        return client.ping()
    except redis.RedisError:
        return False


def test_on_a_full_disk_writes_are_refused_also_after_a_restart_until_there_is_room(
    tmp_path, monkeypatch, capsys
):
    def leave(free):
        monkeypatch.setattr(shutil, "disk_usage", lambda path: namedtuple("Disk", "total free")(10**9, free))

    def refuses_writes_but_reads():
        assert client.get("move") == b"sail"
        with pytest.raises(redis.ResponseError, match="NOREPLICAS"):
            client.set("move", "fish")

    folder = DataFolder(tmp_path)
    with folder.claimed(), own_redis(folder) as store, connect(store.url) as client:
        client.set("move", "sail")
        leave(4096)
        store.guard.look()
        refuses_writes_but_reads()
        store.child.kill()
        store.child.before_restart()
        store.child.start()
        wait_until(lambda: _answers(client))
        refuses_writes_but_reads()
        leave(10**8)
        store.guard.look()
        assert client.set("move", "fish")
    said = capsys.readouterr()
    assert (said.err.count("is full"), said.out.count("There is room")) == (1, 1)
