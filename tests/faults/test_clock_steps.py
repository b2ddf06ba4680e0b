"""Redis's clock steps under a running server."""

import time

import pytest

from service.context import Context
from service.ops.hosting.opening import set_clock_right
from service.settings import Settings
from service.store import clock, keys
from service.store.rate_windows import RateWindows
from tests.support.api import Api
from tests.support.disputes import HOURGLASS, bid
from tests.support.servers import running_redis, wait_until
from tests.support.stepping_clock import stepping_clock
from tests.support.workers import moves_of, with_bots
from viewer.app import create_app

HOUR, DAY = 3600, 86_400


@pytest.fixture
def stepping():
    with running_redis() as real, stepping_clock(real) as (url, set_ahead):
        yield url, set_ahead


@pytest.fixture
def eager(monkeypatch):
    """Clocks in this process ask Redis at every reading, and take no answer for too slow."""
    monkeypatch.setattr(clock, "SYNC_MS", 0)
    monkeypatch.setattr(clock, "SLOW_ANSWER_MS", 10_000)


def error_ms(ctx):
    return abs(ctx.clock.now() - time.time() * 1000)


def test_no_step_costs_anybody_anything(stepping, start_server):
    url, set_ahead = stepping
    server = start_server("--rate-limits", "off", redis_url=url)
    api = Api(server.url)
    resting = api.table("blackrock-city", 2)

    for ahead in (16, 31 * DAY, 0, -HOUR):
        table, began = api.table("blackrock-city", 2, hourglass_seconds=2), time.monotonic()
        deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
        set_ahead(ahead)
        wait_until(lambda table=table, was=deadline: table.view()["deadlines"]["hourglass"] != was)
        assert time.monotonic() - began >= 2
        assert table.events()[-1]["type"] == "HourglassRanOut"
        assert abs(table.view()["now"] - time.time() * 1000) < 5000

    bots = with_bots(api, "blackrock-city", ["easy", None], bot_pause_ms=100)
    assert wait_until(lambda: moves_of(bots))
    assert resting.move(0, bid(1))["status"] == "playing"
    assert "stepped by -3600." in server.output()
    assert "Traceback" not in server.output()
    server.stop()


def test_a_process_that_starts_after_a_step_has_the_same_time(stepping, eager):
    url, set_ahead = stepping
    first = Context(Settings(url))
    first.clock.now()
    set_ahead(DAY)
    assert error_ms(first) < 5000
    assert error_ms(Context(Settings(url))) < 5000


def test_a_step_too_short_for_one_process_to_see_does_not_mislead_it(stepping, eager):
    url, set_ahead = stepping
    seeing, sleeping = Context(Settings(url)), Context(Settings(url))
    seeing.clock.now(), sleeping.clock.now()
    time.sleep(clock.DOUBT_MS / 1000)  # Until it has a reckoning of its own to trust.
    set_ahead(DAY)
    seeing.clock.now()
    set_ahead(0)
    assert error_ms(sleeping) < 5000


def test_the_time_is_kept_while_redis_refuses_writes(stepping, eager):
    url, set_ahead = stepping
    ctx = Context(Settings(url))
    ctx.clock.now()
    set_ahead(DAY)
    ctx.redis.config_set("min-replicas-to-write", 1)
    assert error_ms(ctx) < 5000
    ctx.redis.config_set("min-replicas-to-write", 0)
    assert error_ms(ctx) < 5000
    assert ctx.redis.exists(keys.CLOCK)


def test_a_step_back_draws_out_no_rate_limit(stepping, eager):
    url, set_ahead = stepping
    ctx = Context(Settings(url))
    ctx.clock.now()
    assert [RateWindows(ctx.store).spend("tables", 1, 1, "home", 1) is None for _ in range(2)] == [
        True,
        False,
    ]
    set_ahead(-HOUR)
    ctx.clock.now()
    assert RateWindows(ctx.store).spend("tables", 1, 1, "home", 1) is None


@pytest.mark.parametrize(
    ("ahead", "options", "set_right"),
    [
        (HOUR, {}, True),
        (HOUR, {"turn_seconds": 60}, True),
        (HOUR, {"turn_seconds": DAY}, False),
        (31 * DAY, {}, False),
        (-HOUR, {}, False),
        (-HOUR, None, True),
    ],
)
def test_a_start_goes_back_to_redis_s_time_unless_a_game_would_pay(
    stepping, eager, ahead, options, set_right
):
    url, set_ahead = stepping
    app = create_app(Settings(url, rate_limits=False))
    ctx = app.extensions["timeglas"]
    ctx.clock.now()
    if options is not None:
        Api(app=app).table("blackrock-city", 2, **options)
    set_ahead(ahead)

    set_clock_right(ctx)

    assert abs(ctx.clock.now() / 1000 - time.time() - ahead * set_right) < 5
