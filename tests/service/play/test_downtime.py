"""Outages and empty tables, by a held clock. Real processes are frozen in tests/faults."""

import pytest

from service.context import Context
from service.settings import DAY_MS, Settings
from service.store import keys, outages
from tests.support.api import Api, bearing, ok
from tests.support.disputes import HOURGLASS, bid, dispute, last_expiry, visitor, words
from tests.support.servers import running_redis
from tests.support.workers import due, moves_of, run_job, with_bots
from viewer.app import create_app


@pytest.fixture(scope="module")
def own_redis():
    with running_redis() as url:
        yield url


@pytest.fixture
def app(own_redis):
    """With a store of its own, since an outage is every table's."""
    app = create_app(Settings(own_redis, rate_limits=False))
    app.extensions["timeglas"].redis.flushall()
    return app


@pytest.fixture
def ctx(app):
    return app.extensions["timeglas"]


@pytest.fixture
def api(app):
    return Api(app=app)


def was_down(ctx, since, until):
    ctx.outages.note(since, until)
    ctx.redis.delete(keys.UP_AT)  # This app is on no roll, so it stands in for a web process that answers.


def test_a_three_day_turn_that_the_server_missed_is_given_back(api, ctx, skip_time):
    table = api.table("blackrock-city", 2, turn_seconds=259_200)
    deadline = table.view()["deadlines"]["turn"]
    skip_time(back := deadline - 10_000)
    was_down(ctx, deadline - 3 * DAY_MS + 9000, back)
    assert due(ctx, "timers", table) == 0
    run_job(ctx, "timers", table)
    assert table.view()["deadlines"]["turn"] == due(ctx, "timers", table) == back + 3 * DAY_MS - 9000


def test_a_disputes_timeline_does_not_take_time_given_back_for_the_timers_start(api, ctx, skip_time):
    table = api.table("blackrock-city", 2)
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    was_down(ctx, deadline - 9000, deadline - 6000)
    skip_time(deadline + 3010)
    run_job(ctx, "timers", table)

    moments = dispute(table, 0, last_expiry(table))["timeline"]

    assert [(moment["kind"], moment["at"] - deadline) for moment in moments] == [
        ("start", -15_000),
        ("restart", -6000),
        ("deadline", 3000),
        ("stored", 3010),
    ]


def test_a_disputes_timeline_shows_a_pause_and_the_timers_real_start(api, ctx, skip_time):
    table = api.table("blackrock-city", 2, turn_seconds=60, hourglass_seconds=None)
    began = table.view()["deadlines"]["turn"] - 60_000
    for ms, method in ((10_000, "POST"), (30_000, "DELETE")):
        skip_time(began + ms)
        ok(api.http.request(method, f"{table.path}/pause", headers=bearing(table.tokens[1])))
    seq = table.view()["seq"] + 1
    skip_time(began + 80_010)
    run_job(ctx, "timers", table)

    moments = [(moment["kind"], moment["at"] - began) for moment in dispute(table, 0, seq)["timeline"]]

    assert moments[:4] == [("start", 0), ("restart", 10_000), ("restart", 30_000), ("deadline", 80_000)]


@pytest.mark.parametrize(("late_ms", "status"), [(2999, 200), (3050, 409)])
def test_a_move_finds_its_time_given_back_with_no_worker(api, ctx, skip_time, late_ms, status):
    table = api.table("blackrock-city", 2)
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    for since, until in ((9000, 7500), (8000, 7000), (2000, 1000)):
        was_down(ctx, deadline - since, deadline - until)
    prompt = table.view(0)["prompt"]
    skip_time(deadline + late_ms)
    assert table.send(0, bid(1), prompt).status_code == status
    assert ok(api.get(f"{table.path}/audit"))["ok"]


def test_workers_alone_run_no_timer_out(api, ctx, skip_time):
    table = api.table("blackrock-city", 2, turn_seconds=60)
    ctx.outages.note_uptime(ctx.clock.now())
    skip_time(table.view()["deadlines"]["turn"])
    run_job(ctx, "timers", table)
    assert moves_of(table) == []


def test_a_table_that_everyone_has_left_waits_for_them(api, ctx, skip_time):
    table = with_bots(api, "blackrock-city", [None, "easy"], turn_seconds=60, hourglass_seconds=None)
    while not (view := table.view(0))["paused"]:
        is_own = view["waiting_for"] == [0]
        skip_time(view["deadlines"]["turn"] if is_own else view["now"] + 1000)
        run_job(ctx, "timers" if is_own else "bots", table)
    assert [move["data"]["by"] for move in moves_of(table) if move["seat"] == 0] == ["clock"]
    assert due(ctx, "timers", table) is due(ctx, "bots", table) is None
    skip_time(view["now"] + DAY_MS)
    assert not table.move(0, view["legal"][0])["paused"]


def test_a_running_game_is_not_abandoned_but_stops_asking_until_it_is_taken_up(api, app, ctx, skip_time):
    table, lobby = api.table("blackrock-city", 2), api.open_table("blackrock-city", 2)
    ann, now = visitor(app, table, table.tokens[0]), ctx.clock.now()
    assert "Waiting for you" in words(ann.get("/"))
    skip_time(now + 45 * DAY_MS)
    for each in (table, lobby):
        run_job(ctx, "idle", each)
    assert (table.view()["status"], lobby.view()["status"]) == ("playing", "abandoned")
    assert due(ctx, "idle", table) + 30 * DAY_MS > ctx.clock.now()
    front = words(ann.get("/"))
    assert ("Blackrock City Ann Bo" in front, "Waiting for you" in front) == (True, False)
    table.move(0, {"type": "postpone"})
    table.move(1, bid(1))
    assert "Waiting for you" in words(ann.get("/"))


def test_idle_time_leaves_out_downtime(api, ctx, skip_time):
    ctx.settings = Settings(ctx.settings.redis_url, abandon_after_days=30)
    table = api.table("blackrock-city", 2)
    began = table.events()[-1]["at"]
    was_down(ctx, began + DAY_MS, began + 32 * DAY_MS)
    for day, status in ((32, "playing"), (60, "playing"), (61, "abandoned")):
        skip_time(began + day * DAY_MS)
        run_job(ctx, "idle", table)
        assert table.view()["status"] == status


@pytest.mark.parametrize(
    ("up_at", "down"), [(7000, [(7000, 9000)]), (None, [(0, 9000)]), (99_000, [(0, 9000)])]
)
def test_a_start_dates_the_outage_from_the_last_mark_that_can_be_trusted(ctx, up_at, down):
    if up_at:
        ctx.outages.note_uptime(ctx.clock.now())
        ctx.redis.set(keys.UP_AT, up_at)
    Context(ctx.settings).outages.note_start(9000)
    assert ctx.outages.between(0, 100_000) == down


def test_outages_that_are_forgotten_still_count(ctx, monkeypatch):
    monkeypatch.setattr(outages, "MOST_KEPT", 3)
    for since in (10, 30, 50, 70, 90):
        ctx.outages.note(since, since + 5)
    assert ctx.outages.between(1, 100) == [(1, 35), (50, 55), (70, 75), (90, 95)]


@pytest.mark.parametrize(
    ("heard_after_ms", "down"), [(5, []), (2000, [(8000, 10_000)]), (None, [(0, 10_000)])], ids=str
)
def test_a_resting_web_process_answers_for_a_timer_from_its_start(api, ctx, skip_time, heard_after_ms, down):
    """A timer starts after it has rested for 8 s. It hears of that at once, after a freeze, or never."""
    table, arrivals, began = api.table("blackrock-city", 2), ctx.arrivals, ctx.clock.now()

    def look_at(ms):
        skip_time(began + ms)
        arrivals._note_stall(began + ms)

    arrivals._up_at = began - 250
    look_at(0)
    skip_time(began + 8000)
    with ctx.redis.pubsub() as calls:
        calls.subscribe(keys.ROLL_CALL)
        calls.get_message(timeout=5)
        table.move(1, HOURGLASS)
        started = int(calls.get_message(timeout=5)["data"])
    if heard_after_ms:
        arrivals._hear_timer(started)
    look_at(8000 + (heard_after_ms or 2000))
    outages = ctx.outages.between(began, began + 60_000)
    assert [(since - began, until - began) for since, until in outages] == down
