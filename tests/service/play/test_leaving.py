"""Handing a seat to a bot, resigning, and abandoning a table by agreement or for idleness."""

import json

import pytest
from click.testing import CliRunner

from service.audit.operator import issue_link
from service.cli import main
from service.settings import Settings
from service.store import keys
from tests.support.api import Api, bearing, ok, refused
from tests.support.servers import run_timeglas, running_redis, wait_until
from tests.support.studio import text_of, visitor
from tests.support.workers import due, moves_of, run_job, with_bots
from viewer.app import create_app

DAY_MS = 86_400_000


def hand_over(table, seat, token, bot="easy"):
    return table.api.http.put(f"{table.path}/seats/{seat}/bot", json={"bot": bot}, headers=bearing(token))


def take_back(table, seat, token):
    return table.api.http.delete(f"{table.path}/seats/{seat}/bot", headers=bearing(token))


def vote(table, seat, method="POST"):
    return table.api.http.request(method, f"{table.path}/abandon", headers=bearing(table.token(seat)))


def resign(table, seat):
    return table.api.post(f"{table.path}/resign", token=table.token(seat))


def test_a_bot_plays_a_seat_until_it_is_taken_back(api, ctx):
    table = api.table("blackrock-city", 2, bot_pause_ms=0)
    handed = ok(hand_over(table, 0, table.tokens[0]))
    assert (handed["bots"], handed["legal"]) == (["easy", None], [])
    refused(table.send(0, {"type": "pass"}), 422)
    refused(hand_over(table, 0, table.tokens[0]), 422)
    run_job(ctx, "bots", table)
    assert moves_of(table)[0]["data"]["by"] == "bot"
    assert ok(take_back(table, 0, table.tokens[0]))["bots"] == [None, None]
    assert due(ctx, "bots", table) is None


def test_only_its_player_or_the_operator_hands_a_seat_over_at_once(api, ctx):
    table = with_bots(api, "blackrock-city", [None, None, "easy"])
    refused(hand_over(table, 0, table.tokens[1]), 403)
    refused(hand_over(table, 0, None), 403)
    refused(hand_over(table, 3, table.host_token), 404)
    refused(hand_over(table, 0, table.tokens[0], "clever"), 400)
    refused(take_back(table, 2, table.host_token), 409)
    ann = [ctx.store.load(table.id).roster.players[0].id]
    operator = issue_link(ctx)
    ctx.hub.presence.arrive(table.id, ann)
    refused(hand_over(table, 0, operator), 409)
    ctx.hub.presence.leave(table.id, ann)
    assert "Wait 5 min" in refused(hand_over(table, 0, table.host_token), 409)["message"]
    assert ok(hand_over(table, 0, operator, "strong"))["seat"] is None
    assert table.events()[-1]["data"]["command"]["by_host"]
    refused(take_back(table, 0, table.host_token), 403)
    ok(take_back(table, 0, table.tokens[0]))


def test_a_bot_finishes_for_whoever_resigns_and_they_cannot_win(api, ctx):
    table = api.table("blackrock-city", 2, bot_pause_ms=0)
    assert ok(resign(table, 0))["resigned"] == [0]
    refused(take_back(table, 0, table.tokens[0]), 422)
    refused(resign(table, None), 403)
    while (view := table.view(1))["status"] == "playing":
        if view["waiting_for"] == [1]:
            table.move(1, {"type": "pass"})
        else:
            run_job(ctx, "bots", table)
    assert view["result"]["scores"][0] > view["result"]["scores"][1]
    assert view["result"]["winners"] == [1]


def test_a_game_is_abandoned_when_all_its_people_agree(api):
    table = with_bots(api, "mare-balticum", [None, None, None, "easy"])
    ok(vote(table, 0))
    ok(resign(table, 2))
    assert ok(vote(table, None, "GET")) == {"votes": [], "voters": [0, 1], "abandoned": False}
    refused(vote(table, 2), 403)
    seq = table.view()["seq"]
    assert ok(vote(table, 0))["votes"] == ok(vote(table, 0))["votes"] == [0]
    assert ok(vote(table, 0, "DELETE"))["votes"] == []
    assert not ok(vote(table, 1))["abandoned"]
    assert table.view()["seq"] == seq
    assert ok(vote(table, 0))["abandoned"]
    assert (table.view()["status"], table.view()["result"]) == ("abandoned", None)
    refused(vote(table, 0, "DELETE"), 409)


def test_an_abandoned_game_replays_exports_and_verifies(api, app, ctx, tmp_path):
    table = with_bots(api, "mare-balticum", [None, "easy", "strong"], turn_seconds=60)
    table.move(0, table.view(0)["legal"][0])
    ok(vote(table, 0))
    assert not any(due(ctx, queue, table) for queue in ("timers", "bots", "thinking", "idle"))
    assert "Abandoned" in text_of(visitor(app).get(f"{table.path}/replay"))
    (tmp_path / "record.json").write_text(json.dumps(ok(api.get(f"{table.path}/record"))))
    assert run_timeglas("verify", tmp_path / "record.json").returncode == 0


def test_idleness_counts_from_the_last_move_which_writes_nothing_for_it(api, ctx, skip_time, monkeypatch):
    monkeypatch.setattr(ctx, "settings", Settings(ctx.settings.redis_url, abandon_after_days=30))
    table = api.table("blackrock-city", 2)
    opened = due(ctx, "idle", table)
    skip_time(moved := opened + 10 * DAY_MS)
    table.move(0, {"type": "postpone"})
    assert due(ctx, "idle", table) == opened
    skip_time(moved + 30 * DAY_MS - 1)
    run_job(ctx, "idle", table)
    assert (table.view()["status"], due(ctx, "idle", table)) == ("playing", moved)
    skip_time(moved + 30 * DAY_MS)
    run_job(ctx, "idle", table)
    assert table.events()[-1]["data"]["command"] == {"type": "abandon", "reason": "idle"}
    assert due(ctx, "idle", table) is None


def test_a_worker_with_a_shorter_limit_abandons_existing_tables_open_ones_too(start_server):
    with running_redis() as url:
        app = create_app(Settings(redis_url=url))
        api = Api(app=app)
        idle = [api.open_table("mare-balticum", 3), api.table("blackrock-city", 2)]
        timed = api.table("blackrock-city", 2, turn_seconds=604_800)
        limit = {"TIMEGLAS_ABANDON_AFTER_DAYS": "0.00001"}
        worker = start_server("--queue", "analysis", command="worker", redis_url=url, env=limit)
        wait_until(lambda: all(table.view()["status"] == "abandoned" for table in idle), 90, interval=0.1)
        worker.kill()
        assert timed.view()["status"] == "playing"
        assert not app.extensions["timeglas"].redis.exists(keys.due("idle"))
        for table in idle:
            assert ok(api.get(f"{table.path}/audit"))["ok"]
            assert ok(api.get(f"{table.path}/record"))["events"][-1]["type"] == "TableAbandoned"
            assert "abandoned" in text_of(visitor(app, table.host_token).get(table.path))


@pytest.mark.parametrize("days", ["0", "nan", "soon"])
def test_a_limit_that_is_no_number_of_days_is_refused(days):
    result = CliRunner().invoke(main, ["worker", "--abandon-after-days", days])
    assert (result.exit_code, "--abandon-after-days" in result.output) == (2, True)
