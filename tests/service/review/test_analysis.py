"""The analysis and the bot's advice, with their jobs run by hand."""

import re

import pytest

from events.bots.analysis import Judgement, decisions
from service.api.analysis import Advice, Analysis
from service.ops.upkeep.rebuilding import rebuild
from service.review.analysis import advice, whole_game
from service.store import keys
from tests.support.api import ok, refused
from tests.support.games import finished_game, random_game
from tests.support.studio import HTMX, stored, text_of, visitor
from tests.support.workers import due, run_job, with_bots


@pytest.fixture
def judged(monkeypatch):
    """The moves that were judged, one a slice. Each is found to have lost more than the last."""
    seqs = []

    def judge(history, decision):
        seq, seat, move = decision[0].seq, decision[0].seat, decision[0].data["move"]
        seqs.append(seq)
        other, lost = history.until(seq - 1).table.legal(seat)[0], 2.0 + len(seqs)
        return Judgement(seq, seat, move, other, lost, 1.0, lost / 200, 1.0, seq, (move,), (other,))

    monkeypatch.setattr(whole_game, "judge", judge)
    monkeypatch.setattr(whole_game, "SLICE_SECONDS", 0)
    return seqs


def analysed(ctx, table):
    while due(ctx, "analysis", table) is not None:
        run_job(ctx, "analysis", table)
    return ok(table.api.get(f"{table.path}/analysis"))


def test_a_game_is_analysed_once_in_slices_that_show_their_progress(api, ctx, judged):
    history = finished_game("blackrock-city", 2)
    table, seqs = stored(ctx, api, history), [decision[0].seq for decision in decisions(history)]
    path = f"{table.path}/analysis"
    assert ok(api.get(path))["status"] == "none"
    assert ok(api.post(path), 202) == {
        "status": "running",
        "judged": 0,
        "moves": len(seqs),
        "turning_points": [],
        "chances": [],
        "players": [],
    }
    run_job(ctx, "analysis", table)
    assert ok(api.post(path), 202)["judged"] == 1
    done = analysed(ctx, table)
    assert Analysis().validate(done) == {}
    assert [point["seq"] for point in done["turning_points"]] == seqs[-6:]
    assert (len(done["chances"]), done["chances"][-1]["seq"]) == (history.last.step - 1, history.last.seq)
    assert [player.own for player in whole_game.players_of(ctx, table.id)] == [
        p["own"] for p in done["players"]
    ]
    assert ok(api.post(path)) == done
    run_job(ctx, "analysis", table)
    assert (judged, due(ctx, "analysis", table)) == (seqs, None)


@pytest.mark.parametrize(("game", "seats"), [("blackrock-city", 2), ("mare-balticum", 3)])
def test_the_replay_marks_each_turning_point(api, app, ctx, judged, game, seats):
    table, client = stored(ctx, api, finished_game(game, seats)), visitor(app)
    assert client.post(f"{table.path}/analysis", headers=HTMX).status_code == 204
    assert "<progress" in text_of(client.get(f"{table.path}/replay"))
    points = analysed(ctx, table)["turning_points"]
    whole = text_of(client.get(f"{table.path}/replay"))
    assert whole.count('class="swing graded') == len(points)
    for point in points:
        page = text_of(client.get(f"{table.path}/replay?at={point['seq']}", headers=HTMX))
        assert re.search(r'id="verdict".*Try again', page, re.S)


def test_what_an_earlier_release_found_is_made_again_when_it_is_asked_for(api, ctx, judged):
    table = stored(ctx, api, finished_game("blackrock-city", 2))
    point = '{"seq":6,"seat":0,"played":{},"preferred":{},"lost":3.2,"noise":1}'
    ctx.redis.hset(keys.analysis(table.id), mapping={"moves": 9, "turning_points": f"[{point}]"})
    ctx.redis.hset(keys.judgements(table.id), "6", point)
    ctx.redis.hset(keys.advice(table.id), "5", '[{"seat":0,"move":{"type":"pass"}}]')
    assert ok(api.get(f"{table.path}/analysis"))["status"] == "none"
    assert ok(api.get(f"{table.path}/advice", at=5))["status"] == "none"
    assert whole_game.players_of(ctx, table.id) == []
    ok(api.post(f"{table.path}/analysis"), 202)
    assert len(analysed(ctx, table)["players"]) == 2
    assert 6 in judged


def test_a_game_that_a_person_played_is_analysed_when_it_ends_and_one_of_bots_is_not(api, ctx):
    table = api.table("blackrock-city", 2)
    for seat in range(2):
        assert due(ctx, "analysis", table) is None
        table.move(seat, {"type": "pass"})
    assert ok(api.get(f"{table.path}/analysis"))["status"] == "running"
    ctx.redis.delete(keys.due("analysis"))
    rebuild(ctx)
    done = analysed(ctx, table)
    assert (done["status"], done["moves"]) == ("done", 2)

    bots = with_bots(api, "blackrock-city", ["gentle", "medium"], bot_pause_ms=0)
    while due(ctx, "bots", bots):
        run_job(ctx, "bots", bots)
    assert ok(api.get(f"{bots.path}/analysis"))["status"] == "none"


def test_advice_is_given_in_a_variation_to_those_who_may_see_it(api, ctx, monkeypatch):
    monkeypatch.setattr(advice, "EFFORT", 0.1)
    history = finished_game("blackrock-city", 3)
    table, at = stored(ctx, api, history), history.steps()[1][-1].seq
    moves = [{"seat": seat, "move": {"type": "postpone"}} for seat in range(2)]
    sent = {"seq": at, "moves": moves, "private": True}
    variation = ok(api.post(f"{table.path}/variations", sent, table.tokens[0]), 201)["id"]
    path, place, token = f"{table.path}/advice", {"at": at, "variation": variation}, table.tokens[0]
    places = [place | {"ply": 0}, place | {"ply": 1}, place]
    for one in places:
        assert ok(api.post(path, one, token), 202)["status"] == "running"
    while due(ctx, "advice", table):
        run_job(ctx, "advice", table)
    assert [ok(api.get(path, token, **one))["moves"][0]["seat"] for one in places] == [0, 1, 2]
    refused(api.get(path, table.tokens[1], **place), 404)
    for wrong in (place | {"ply": 3}, place | {"at": history.last.seq}, {"at": at, "ply": 1}):
        refused(api.post(path, wrong, token), 400)


def test_advice_is_a_job_and_gives_a_legal_move_for_each_waiting_seat(api, ctx, monkeypatch):
    monkeypatch.setattr(advice, "EFFORT", 0.1)
    *earlier, history = random_game("mare-balticum", 3)
    tokens = next(position for position in earlier if len(position.table.waiting_for) == 3)
    table = stored(ctx, api, history)
    path, positions = f"{table.path}/advice", (earlier[20], tokens)
    for position in positions:
        assert ok(api.get(path, at=position.last.seq))["status"] == "none"
        assert ok(api.post(path, {"at": position.last.seq}), 202)["moves"] == []
    while due(ctx, "advice", table):
        run_job(ctx, "advice", table)
    for position in positions:
        answer = ok(api.post(path, {"at": position.last.seq}))
        assert Advice().validate(answer) == {}
        assert tuple(one["seat"] for one in answer["moves"]) == position.table.waiting_for
        assert all(one["move"] in position.table.legal(one["seat"]) for one in answer["moves"])
        assert all(one["move"] == one["candidates"][0]["move"] for one in answer["moves"])
    refused(api.post(path, {"at": history.last.seq}), 409)
    refused(api.post(path, {"at": history.last.seq + 1}), 400)


def test_the_bot_says_nothing_while_the_game_runs(api, app, ctx):
    table = api.table("mare-balticum", 3)
    seq = table.view()["seq"]
    for token in (None, table.tokens[0], table.host_token):
        refused(api.get(f"{table.path}/analysis", token), 403)
        refused(api.post(f"{table.path}/analysis", token=token), 403)
        refused(api.get(f"{table.path}/advice", token, at=seq), 403)
        refused(api.post(f"{table.path}/advice", {"at": seq}, token), 403)
    client = visitor(app, table.tokens[0])
    assert client.post(f"{table.path}/analysis").status_code == 403
    assert 'id="ask-analysis"' not in text_of(client.get(f"{table.path}/replay"))
    assert due(ctx, "analysis", table) is due(ctx, "advice", table) is None
