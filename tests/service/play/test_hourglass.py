"""The hourglass: by a held clock in this process, and by real workers."""

import time

import pytest

from service.play.commands import apply_deadlines
from service.store import keys
from tests.support.api import Api, receive, refused
from tests.support.servers import wait_until

HOURGLASS = {"type": "hourglass"}
BID = {"type": "bid", "healthy": 1, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


def turned(api, seconds=15):
    table = api.table("blackrock-city", 2, hourglass_seconds=seconds)
    return table, table.move(1, HOURGLASS)["deadlines"]["hourglass"]


def of_type(table, kind):
    return [event for event in table.events() if event["type"] == kind]


def test_turning_it_makes_no_move_stale_and_a_bid_in_time_stops_it(api, ctx, skip_time):
    table = api.table("blackrock-city", 2)
    prompt = table.view(0)["prompt"]
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    assert deadline == table.events()[-1]["at"] + 15_000
    assert ctx.redis.zscore(keys.due("timers"), table.id) == deadline
    skip_time(deadline - 1)
    assert not apply_deadlines(ctx, table.id)
    assert table.move(0, BID, prompt=prompt)["deadlines"]["hourglass"] is None
    assert ctx.redis.zscore(keys.due("timers"), table.id) is None
    assert not of_type(table, "HourglassRanOut")


@pytest.mark.parametrize("late", [0, 5000])
def test_a_bid_at_or_after_the_deadline_applies_the_expiry_and_is_stale(api, ctx, skip_time, late):
    table, deadline = turned(api)
    prompt = table.view(0)["prompt"]
    skip_time(deadline + late)
    refused(table.send(0, BID, prompt), 409)
    assert not apply_deadlines(ctx, table.id)
    assert [event["at"] for event in of_type(table, "HourglassRanOut")] == [deadline + late]
    assert table.move(0, BID)["state"]["gangs"][0]["home"]["healthy"] == 4


def test_after_an_outage_it_starts_again_and_nobody_pays(api, ctx, skip_time):
    table, deadline = turned(api)
    prompt = table.view(0)["prompt"]
    skip_time(deadline + 5001)
    assert apply_deadlines(ctx, table.id)
    assert table.view()["deadlines"]["hourglass"] == deadline + 5001 + 15_000
    assert table.events()[-1]["data"]["command"] == {"type": "restart_timer", "timer": "hourglass"}
    assert table.move(0, BID, prompt=prompt)["state"]["gangs"][0]["home"]["healthy"] == 5


def test_a_worker_fires_it_unasked_once_and_never_early(remote):
    tables = [turned(remote, seconds=1) for _ in range(10)]
    sockets = [table.socket() for table, _ in tables]
    for (table, deadline), socket in zip(tables, sockets, strict=True):
        while receive(socket)["deadlines"]["hourglass"]:
            pass
        socket.close()
        (expiry,) = of_type(table, "HourglassRanOut")
        assert expiry["at"] >= deadline


def test_a_move_and_an_expiry_that_race_have_one_outcome(remote):
    tables = [turned(remote, seconds=1) for _ in range(8)]
    prompts = [table.view(0, at=table.events()[1]["seq"])["prompt"] for table, _ in tables]
    for index, ((table, deadline), prompt) in enumerate(zip(tables, prompts, strict=True)):
        time.sleep(max(0, (deadline - 8 + index * 2) / 1000 - time.time()))
        status = table.send(0, BID, prompt).status_code
        bids, expiries = of_type(table, "BidMade"), of_type(table, "HourglassRanOut")
        assert (status, len(bids), len(expiries)) in [(200, 1, 0), (409, 0, 1)]
        assert all(bid["at"] < deadline for bid in bids)


def test_it_fires_once_across_a_restart(start_server):
    server = start_server()
    table, deadline = turned(Api(server.url), seconds=3)
    server.restart()
    table.api = Api(server.url)
    (expiry,) = wait_until(lambda: of_type(table, "HourglassRanOut"), interval=0.2)
    assert expiry["at"] >= deadline
    assert sum(table.view()["state"]["gangs"][0]["home"].values()) == 7
