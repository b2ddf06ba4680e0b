"""A move that came in time, by a held clock in this process. Real processes are frozen in tests/faults."""

import json

import pytest
from redis import RedisError

from events.record.verifying import verify_record
from service.play.commands import apply_deadlines
from service.store.roll_call import Answer, Unsettled
from tests.support.api import ok, refused
from tests.support.disputes import HOURGLASS, PASS, bid, record, refusals, visitor
from tests.support.workers import due, moves_of, run_job, with_bots


@pytest.fixture
def stall(ctx, skip_time, monkeypatch):
    """`stall(arrives, until)`: the next move gets its first look at the table only then."""

    def stall(arrives, until):
        cached = ctx.store.cached

        def at_last(table_id):
            monkeypatch.setattr(ctx.store, "cached", cached)
            skip_time(until)
            return cached(table_id)

        skip_time(arrives)
        monkeypatch.setattr(ctx.store, "cached", at_last)

    return stall


@pytest.fixture
def silent_web(ctx):
    ctx.roll_call.join("frozen")
    yield
    ctx.roll_call.leave("frozen")


def timed(api, timer):
    table = api.table("blackrock-city", 2, **{f"{timer}_seconds": 10})
    if timer == "hourglass":
        table.move(1, HOURGLASS)
    view = table.view(0)
    return table, view["deadlines"][timer], view["prompt"]


def kinds(table):
    return [event["type"] for event in table.events()]


@pytest.mark.parametrize("route", ["api", "page"])
@pytest.mark.parametrize("timer", ["hourglass", "turn"])
@pytest.mark.parametrize(("delay", "restarts"), [(0, 0), (5000, 0), (5001, 1)])
def test_it_stands_however_late_it_is_stored(api, app, ctx, stall, route, timer, delay, restarts):
    table, deadline, prompt = timed(api, timer)
    ann = visitor(app, table, table.tokens[0])
    stall(deadline - 30, deadline + delay)

    if route == "api":
        answer = table.send(0, bid(2), prompt)
    else:
        form = {"move": json.dumps(bid(2)), "prompt": prompt, "confirmed": "on"}
        answer = ann.post(f"{table.path}/moves?seat=0", data=form)

    assert answer.status_code < 400
    stored = moves_of(table)[-1]
    assert (stored["data"]["move"], stored["data"]["by"]) == (bid(2), "player")
    assert kinds(table).count("TimerRestarted") == restarts
    assert stored["at"] == deadline + delay if restarts else deadline - 100 < stored["at"] <= deadline - 30
    for token in table.tokens:
        ok(api.post(f"{table.path}/abandon", token=token))
    assert verify_record(record(table), None, ctx.signer.public_key).ok


@pytest.mark.parametrize(("taken", "status"), [(9_999, 200), (10_050, 409)])
def test_the_next_player_has_a_whole_turn_from_when_it_was_stored(api, ctx, stall, skip_time, taken, status):
    table, deadline, prompt = timed(api, "turn")
    stall(deadline - 300, deadline + 2000)
    shown = table.move(0, bid(2), prompt=prompt)["deadlines"]["turn"]
    prompt = table.view(1)["prompt"]

    skip_time(shown + 1000)
    run_job(ctx, "timers", table)
    assert due(ctx, "timers", table) == deadline + 12_000
    skip_time(deadline + 2000 + taken)

    assert table.send(1, PASS, prompt).status_code == status
    assert [each["finding"]["kind"] for each in refusals(table, 1)] == ([] if status == 200 else ["late"])


def test_one_that_is_against_the_rules_is_refused_as_that_and_saves_nothing(api, ctx, stall):
    table, deadline, prompt = timed(api, "hourglass")
    stall(deadline - 30, deadline + 100)
    assert refused(table.send(0, bid(9), prompt), 422)["rule"] == "BC-4"
    apply_deadlines(ctx, table.id)
    assert kinds(table)[-1] == "HourglassRanOut"


@pytest.mark.parametrize("queue", ["timers", "bots"])
def test_no_worker_applies_a_deadline_that_a_web_process_has_not_answered_for(
    api, ctx, skip_time, silent_web, queue
):
    table = with_bots(api, "blackrock-city", [None, "easy"], turn_seconds=10)
    before, deadline = kinds(table), table.view()["deadlines"]["turn"]
    skip_time(deadline + 5000)
    run_job(ctx, queue, table)
    assert kinds(table) == before
    assert due(ctx, "timers", table) > deadline + 5000
    skip_time(deadline + 5001)
    run_job(ctx, queue, table)
    assert kinds(table) == [*before, "TimerRestarted"]


@pytest.mark.parametrize(
    ("since", "until", "unsettled", "clears"),
    [
        (0, 200, [], True),
        (0, 199, [], False),
        (201, 300, [], False),
        (0, 200, [("this", 199, None)], False),
        (0, 200, [("this", 50, None)], False),
        (0, 200, [("this", 200, None), ("other", 150, None)], True),
        (0, 200, [("this", 150, 250)], False),
        (0, 200, [("this", 50, 99)], True),
    ],
)
def test_what_an_answer_says_of_a_timer_that_ran_from_100_to_200(since, until, unsettled, clears):
    answer = Answer("web", since, until, [Unsettled(*moves) for moves in unsettled])
    assert answer.clears("this", 100, 200) == clears


def test_a_move_that_the_store_failed_is_remembered_even_if_its_time_could_not_be_read(api, ctx, monkeypatch):
    table, deadline, prompt = timed(api, "hourglass")

    def gone():
        raise RedisError

    monkeypatch.setattr(ctx.clock, "now", gone)
    refused(table.send(0, bid(2), prompt), 503)

    answer = Answer("web", 0, deadline, ctx.arrivals.unsettled())
    assert not answer.clears(table.id, deadline - 10_000, deadline)
