"""Deadlines on a real server: a short run of the harness, and moves that really are late."""

import time

import pytest

from service.store.connection import connect
from tests.faults import downtime
from tests.faults.bids import Bid, sleep_until
from tests.faults.deadlines import KINDS, run, web, workers
from tests.support.api import Api
from tests.support.disputes import refusals
from tests.support.processes import suspended
from tests.support.servers import wait_until

SHORT = ["the web process frozen for 1 s", "Redis frozen for 4 s"]


def test_no_punctual_bid_is_punished(server, start_server):
    other = start_server("--rate-limits", "off", command="web", redis_url=server.redis_url)
    assert run(server, other.url, len(KINDS) * len(SHORT), SHORT)["bids that stood"] == 16


def test_nobody_pays_for_an_outage_wherever_in_a_timer_it_falls(start_server):
    outages = ["the web process frozen for 1.1 s", "Redis refusing writes for 1.5 s"]
    assert downtime.run(start_server("--rate-limits", "off"), outages, points=4)["TimeGivenBack"] >= 8


def finding(late):
    return refusals(late.table, 0)[0]["finding"]


@pytest.mark.parametrize("frozen", [None, workers, web], ids=["nothing", "workers", "web"])
def test_a_late_bid_is_refused_and_never_called_later_than_it_was(server, frozen):
    late = Bid(server, seconds=1).start_timer()
    with suspended(*([] if frozen is None else workers(server))):
        sleep_until(late.deadline + 500)
        # Only now, since a web process that was frozen while the sand ran would give the time back.
        with suspended(*(web(server) if frozen is web else [])):
            late.send()
            time.sleep(0.2)
        # The request itself applies the deadline.
        status = late.status()
    assert status == 409
    assert finding(late)["kind"] == "late"
    assert finding(late)["ms"] <= late.sent - late.deadline


def test_a_body_that_is_held_back_holds_up_nothing_and_is_late(server):
    late = Bid(server, seconds=1).start_timer()
    path, body, headers = late.request()
    late.connection.request("POST", path, body[:-1], headers | {"Content-Length": len(body)})
    wait_until(lambda: late.table.view()["deadlines"]["hourglass"] is None)
    late.connection.send(body[-1:])
    assert (late.status(), finding(late)["kind"]) == (409, "late")
    assert "TimerRestarted" not in [event["type"] for event in late.table.events()]


def test_a_job_leaves_nothing_behind_and_an_idle_server_writes_nothing(start_server):
    server = start_server()
    with connect(server.redis_url) as redis:

        def settled_size():
            size = redis.info("persistence")["aof_current_size"]
            time.sleep(2.5)  # Longer than any process waits between two looks.
            return redis.info("persistence")["aof_current_size"] == size

        wait_until(lambda: len(redis.smembers("rq:workers")) == len(workers(server)))
        table = Api(server.url).table("blackrock-city", 2, hourglass_seconds=1)
        table.move(1, {"type": "hourglass"})
        wait_until(lambda: table.view()["deadlines"]["hourglass"] is None)
        wait_until(settled_size)
        assert redis.keys("rq:job:*") == redis.keys("rq:queue:*") == []
