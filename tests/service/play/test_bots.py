"""When bots move: by a held clock in this process, and by real workers."""

import time

import pytest

from events.table.timers import OUTAGE_MS
from service.model import bot_turns
from service.play.bots import moving, thinking
from service.store import keys
from tests.support.api import Api, ok
from tests.support.servers import wait_until
from tests.support.workers import due, moves_of, run_job, with_bots

HOURGLASS = {"type": "hourglass"}


def last_at(table):
    return table.events()[-1]["at"]


@pytest.fixture
def short_search(monkeypatch):
    """Under a held clock a search would run to its limit of work."""
    monkeypatch.setattr(thinking._Search, "may_go_on", lambda search: False)


def test_an_easy_bot_moves_when_its_pause_is_over_and_not_before(api, ctx, skip_time):
    table = with_bots(api, "blackrock-city", ["easy", None], bot_pause_ms=5000)
    asked = last_at(table)
    assert (due(ctx, "bots", table), due(ctx, "thinking", table)) == (asked + 5000, None)
    skip_time(asked + 4999)
    run_job(ctx, "bots", table)
    assert moves_of(table) == []
    skip_time(asked + 5000)
    run_job(ctx, "bots", table)
    run_job(ctx, "bots", table)
    assert [(move["seat"], move["data"]["by"]) for move in moves_of(table)] == [(0, "bot")]


def test_a_strong_bot_searches_during_its_pause_and_then_plays_what_it_found(
    api, ctx, skip_time, monkeypatch
):
    table = with_bots(api, "blackrock-city", ["strong", None], bot_pause_ms=600)
    asked, found = last_at(table), ctx.store.load(table.id).table.legal(0)[7]
    monkeypatch.setattr(thinking, "chosen", lambda *_: found)
    skip_time(asked)
    run_job(ctx, "thinking", table)
    assert moves_of(table) == []
    assert (due(ctx, "bots", table), due(ctx, "thinking", table)) == (asked + 600, None)
    skip_time(asked + 600)
    run_job(ctx, "bots", table)
    assert moves_of(table)[0]["data"]["move"] == found


def test_a_strong_bot_whose_search_never_got_a_turn_still_moves_within_a_second(api, ctx, skip_time):
    table = with_bots(api, "blackrock-city", ["strong", None], bot_pause_ms=0)
    assert due(ctx, "bots", table) < last_at(table) + 1000
    skip_time(due(ctx, "bots", table))
    run_job(ctx, "bots", table)
    assert len(moves_of(table)) == 1
    assert due(ctx, "thinking", table) is None


@pytest.mark.parametrize("level", ["easy", "strong"])
def test_the_hourglass_cancels_the_pause(api, ctx, level):
    table = with_bots(api, "blackrock-city", [level, None], bot_pause_ms=5000, hourglass_seconds=1)
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    assert due(ctx, "bots", table) <= deadline - 1000 + bot_turns.HURRIED_MS


def test_the_hourglass_stops_a_search_and_its_move_is_played_at_once(api, ctx, skip_time, monkeypatch):
    table = with_bots(api, "blackrock-city", ["strong", None], bot_pause_ms=5000)
    asked, answers = last_at(table), []

    def search(stored, turn, may_go_on):
        skip_time(asked + 30)
        answers.append(may_go_on())
        table.move(1, HOURGLASS)
        skip_time(asked + 60)
        answers.append(may_go_on())
        return {"type": "postpone"}

    monkeypatch.setattr(thinking, "chosen", search)
    ctx.redis.delete(keys.due("thinking"))  # Other tests' bots would share the time.
    skip_time(asked)
    run_job(ctx, "thinking", table)
    assert answers == [True, False]
    assert moves_of(table)[-1]["data"]["move"] == {"type": "postpone"}


def test_a_bot_moves_before_its_turn_clock_runs_out(api, ctx):
    table = with_bots(api, "blackrock-city", ["strong", None], bot_pause_ms=5000, turn_seconds=1)
    assert due(ctx, "bots", table) < table.view()["deadlines"]["turn"]


def test_a_move_is_dropped_if_the_seat_was_taken_back_or_asked_anew_meanwhile(api, ctx):
    table = api.table("blackrock-city", 2)
    bot = f"{table.path}/seats/0/bot"
    ok(api.http.put(bot, json={"bot": "easy"}, headers={"Authorization": f"Bearer {table.tokens[0]}"}))
    (turn,) = bot_turns.turns(ctx.store.load(table.id))
    ok(api.http.delete(bot, headers={"Authorization": f"Bearer {table.tokens[0]}"}))
    moving.make(ctx, table.id, turn, {"type": "pass"})
    assert moves_of(table) == []

    table = with_bots(api, "blackrock-city", ["easy", "easy"])
    (turn,) = bot_turns.turns(ctx.store.load(table.id))
    moving.make(ctx, table.id, turn, {"type": "postpone"})
    moving.make(ctx, table.id, bot_turns.turns(ctx.store.load(table.id))[0], {"type": "postpone"})
    moving.make(ctx, table.id, turn, ctx.store.load(table.id).table.legal(0)[0])
    assert len(moves_of(table)) == 2


def test_bots_place_their_tokens_after_one_pause_between_them(api, ctx, skip_time, short_search):
    table = with_bots(api, "mare-balticum", ["easy", "strong", "easy"], bot_pause_ms=2000)

    def play_on():
        run_job(ctx, "thinking", table)
        skip_time(due(ctx, "bots", table))
        run_job(ctx, "bots", table)

    while len(ctx.store.load(table.id).table.waiting_for) < 3:
        play_on()
    asked = last_at(table)
    play_on()
    assert sorted((move["seat"], move["at"]) for move in moves_of(table)[-3:]) == [
        (seat, asked + 2000) for seat in range(3)
    ]


def slow_rival(api, ctx):
    """A table at which the bot will lose its patience on this turn."""
    tables = (with_bots(api, "blackrock-city", [None, "easy"]) for _ in range(40))
    return next(table for table in tables if due(ctx, "bots", table))


def test_a_bot_turns_the_hourglass_on_a_slow_person_in_some_turns_only(api, ctx, skip_time):
    tables = [with_bots(api, "blackrock-city", [None, "easy"]) for _ in range(25)]
    assert {due(ctx, "bots", table) is None for table in tables} == {True, False}
    table = slow_rival(api, ctx)
    assert 15_000 <= due(ctx, "bots", table) - last_at(table) <= 30_000
    skip_time(due(ctx, "bots", table))
    run_job(ctx, "bots", table)
    assert table.view()["state"]["hourglass"] == {"by": 1, "on": 0}
    assert due(ctx, "bots", table) is None


def test_it_does_not_after_an_outage_or_at_a_table_without_one(api, ctx, skip_time):
    without = [with_bots(api, "blackrock-city", [None, "easy"], hourglass_seconds=None) for _ in range(8)]
    assert not any(due(ctx, "bots", table) for table in without)
    table = slow_rival(api, ctx)
    skip_time(due(ctx, "bots", table) + OUTAGE_MS + 1)
    run_job(ctx, "bots", table)
    assert (moves_of(table), due(ctx, "bots", table)) == ([], None)


def test_ten_strong_bots_all_answer_a_one_second_hourglass(remote):
    options = {"bot_pause_ms": 5000, "hourglass_seconds": 1}
    tables = []
    for _ in range(10):
        tables.append(with_bots(remote, "blackrock-city", ["strong", None], **options))
        tables[-1].move(1, HOURGLASS)
    for table in tables:
        wait_until(lambda table=table: len(moves_of(table)) >= 2)
        assert "HourglassRanOut" not in [event["type"] for event in table.events()]
        ok(remote.post(f"{table.path}/abandon", token=table.tokens[1]))


def test_bots_and_an_analysis_resume_after_a_crash_and_no_clock_plays_for_the_outage(start_server):
    server = start_server()
    api = Api(server.url)
    bots = with_bots(api, "blackrock-city", ["strong", "easy"], bot_pause_ms=2000)
    ended = api.table("blackrock-city", 2)
    ended.play(until=lambda view: view["seq"] > 30)
    for token in ended.tokens:
        ok(api.post(f"{ended.path}/abandon", token=token))
    ok(api.post(f"{ended.path}/analysis"), 202)
    timed = api.table("blackrock-city", 2, turn_seconds=2)
    missed = timed.view()["deadlines"]["turn"]
    server.kill()

    wait_until(lambda: time.time() * 1000 > missed + OUTAGE_MS)
    back = time.time() * 1000
    server.start()
    wait_until(lambda: [move for move in moves_of(bots) if move["at"] > back], interval=0.1)
    wait_until(lambda: ok(api.get(f"{ended.path}/analysis"))["status"] == "done", timeout=120, interval=0.2)
    first = wait_until(lambda: moves_of(timed), interval=0.1)[0]
    restart = [event for event in timed.events()[: first["seq"]] if event["type"] == "TimerRestarted"][-1]
    assert first["at"] >= restart["at"] + 2000 > back
