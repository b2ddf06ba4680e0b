"""The analysis and the bot's advice, with their jobs run by hand."""

import html
import re

import pytest

from events.bots.analysis import Judgement, moves_to_judge
from service.api.analysis import Advice, Analysis
from service.review.analysis import advice, whole_game
from service.review.variations import bot_lines
from tests.support.api import ok, refused
from tests.support.games import finished_game, random_game
from tests.support.studio import HTMX, stored, text_of, visitor
from tests.support.workers import due, run_job


@pytest.fixture
def judged(monkeypatch):
    """The moves that were judged, one a slice. Each is found to have lost more than the last."""
    seqs = []

    def judge(history, seq, dice, keep_thinking):
        seqs.append(seq)
        event = history.events[seq - 1]
        other = history.until(seq - 1).table.legal(event.seat)[0]
        return Judgement(seq, event.seat, event.data["move"], other, 2.0 + len(seqs), 1.0)

    monkeypatch.setattr(whole_game, "judge", judge)
    monkeypatch.setattr(whole_game, "SLICE_SECONDS", 0)
    monkeypatch.setattr(bot_lines, "SEARCH_WORK", 20)
    return seqs


def analysed(ctx, table):
    while due(ctx, "analysis", table):
        run_job(ctx, "analysis", table)
    return ok(table.api.get(f"{table.path}/analysis"))


def test_a_game_is_analysed_once_in_slices_that_show_their_progress(api, ctx, judged):
    history = finished_game("blackrock-city", 2)
    table, seqs = stored(ctx, api, history), moves_to_judge(history)
    path = f"{table.path}/analysis"
    assert ok(api.get(path))["status"] == "none"
    assert ok(api.post(path), 202) == {
        "status": "running",
        "judged": 0,
        "moves": len(seqs),
        "turning_points": [],
    }
    run_job(ctx, "analysis", table)
    assert ok(api.post(path), 202)["judged"] == 1
    done = analysed(ctx, table)
    assert Analysis().validate(done) == {}
    assert [point["seq"] for point in done["turning_points"]] == seqs[-6:]
    assert ok(api.post(path)) == done
    run_job(ctx, "analysis", table)
    assert (judged, due(ctx, "analysis", table)) == (seqs, None)


@pytest.mark.parametrize(("game", "seats"), [("blackrock-city", 2), ("mare-balticum", 3)])
def test_the_replay_marks_each_turning_point_and_offers_the_bots_line(api, app, ctx, judged, game, seats):
    table, client = stored(ctx, api, finished_game(game, seats)), visitor(app)
    assert client.post(f"{table.path}/analysis", headers=HTMX).status_code == 204
    assert "<progress" in text_of(client.get(f"{table.path}/replay"))
    points = analysed(ctx, table)["turning_points"]
    whole = text_of(client.get(f"{table.path}/replay"))
    stops = " ".join(re.findall(r'data-stops="([^"]*)"', whole)).split()
    history = ctx.store.load(table.id).history
    for point in points:
        assert str(point["seq"] - 1) in stops
        # Several are in a row, so a position has the card of the move before it and of the one after.
        for at in (point["seq"], point["seq"] - 1):
            page = text_of(client.get(f"{table.path}/replay?at={at}", headers=HTMX))
            card = re.search(rf'id="card-{point["seq"]}(-earlier)?".*?</footer>', page, re.S)[0]
            assert f"about {point['lost']:.0f} points" in card
        line = text_of(client.get(html.unescape(re.search(r'href="([^"]*)"', card)[1]), headers=HTMX))
        assert "Keep variation" in line
        assert f'data-number="{history.events[point["seq"] - 1].step - 2}"' in line
        offer = text_of(client.get(f"{table.path}/what-if?at={at}", headers=HTMX))
        assert f'value="{at}" checked' in offer

    assert ok(api.get(f"{table.path}/variations"))["variations"] == []
    place = {"at": at, "line": re.search(r'data-line="(\w+)"', line)[1], "name": "Dea"}
    for _ in range(2):
        text_of(client.post(f"{table.path}/variations", data=place, headers=HTMX), 204)
    (kept,) = ok(api.get(f"{table.path}/variations"))["variations"]
    assert (kept["seq"], kept["moves"][0]["move"], kept["author"]) == (at, point["preferred"], "Dea")


def test_advice_is_a_job_and_gives_a_legal_move_for_each_waiting_seat(api, ctx, monkeypatch):
    monkeypatch.setattr(advice, "THINKING_SECONDS", 0.05)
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
    assert client.post(f"{table.path}/advice", data={"at": seq}).status_code == 403
    assert 'id="analysis"' not in text_of(client.get(f"{table.path}/replay"))
    assert due(ctx, "analysis", table) is due(ctx, "advice", table) is None
