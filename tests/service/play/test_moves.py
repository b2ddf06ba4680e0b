"""The command path, through the API."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from service.context import Context
from service.settings import Settings
from service.store import keys
from tests.support.api import Api, Table, ok, refused
from viewer.app import create_app

PASS, POSTPONE = {"type": "pass"}, {"type": "postpone"}


def bid(healthy):
    return {"type": "bid", "healthy": healthy, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}


def at_once(requests):
    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(lambda request: request(), requests))


def test_a_move_answers_with_the_view_after_it(api):
    table = api.table("blackrock-city", 2)
    before = table.view(0)
    after = table.move(0, bid(3))
    step = table.events(after=before["seq"])
    assert [event["type"] for event in step] == ["BidMade", "SheriffRode", "TurnBegan"]
    assert len({event["step"] for event in step}) == 1
    assert (step[0]["seat"], step[0]["data"]["move"], step[0]["data"]["by"]) == (0, bid(3), "player")
    assert (after["receipt"]["seq"], after["receipt"]["hash"]) == (step[-1]["seq"], step[-1]["hash"])
    assert after["waiting_for"] == [1]


def test_a_move_is_checked_for_token_then_shape_then_prompt_then_rules(api):
    table = api.table("blackrock-city", 2)
    path, seq = f"{table.path}/moves", table.view()["seq"]
    nonsense = {"move": {"type": "sail"}, "prompt": "stale"}
    refused(api.post(path, nonsense, "wrong"), 401)
    refused(api.post(path, nonsense), 403)
    refused(api.post(path, nonsense, table.host_token), 403)
    assert "move.type" in refused(api.post(path, nonsense, table.tokens[1]), 400)["message"]
    assert refused(table.send(1, PASS, prompt="stale"), 409)["code"] == "stale_prompt"
    assert refused(table.send(1, PASS), 422)["rule"] == "BC-3"
    assert table.view()["seq"] == seq


@pytest.mark.parametrize(
    "move",
    [None, "pass", [], {}, {"type": ["pass"]}, PASS | {"seat": 1}, bid(-1), bid(1.0), bid("1"), bid(True)],
)
def test_a_malformed_move_is_400(api, move):
    assert "move" in refused(api.table("blackrock-city", 2).send(0, move), 400)["message"]


def test_nobody_can_move_for_another_seat(api):
    table = api.table("blackrock-city", 2)
    body = {"move": PASS, "prompt": table.view(0)["prompt"]}
    refused(api.post(f"{table.path}/moves", body, table.tokens[1]), 422)
    refused(api.post(f"{table.path}/moves?seat=0", body, table.tokens[1]), 422)
    refused(api.post(f"{table.path}/moves", body | {"seat": 0}, table.tokens[1]), 400)
    assert table.view()["waiting_for"] == [0]


def test_no_move_is_made_before_the_start_or_after_the_end(api):
    table = api.open_table("blackrock-city", 2)
    table.sit("Ann")
    refused(table.send(0, PASS), 422)
    table.sit("Bo")
    table.move(0, PASS)
    table.move(1, PASS)
    assert refused(table.send(0, PASS), 422)["rule"] == "BC-15"


def test_the_same_key_answers_as_it_did_and_adds_nothing(api):
    table = api.table("blackrock-city", 2)
    prompt = table.view(0)["prompt"]
    first = table.move(0, POSTPONE, key="k")
    latest = table.move(1, bid(1), key="k")
    assert table.move(0, POSTPONE, prompt=prompt, key="k") | {"now": 0} == first | {"now": 0}
    refused(table.send(0, bid(2), key="k"), 409)
    assert table.view()["seq"] == latest["seq"]


def test_a_refusal_does_not_use_a_key_up(api):
    table = api.table("blackrock-city", 2)
    refused(table.send(0, bid(7), key="k"), 422)
    assert table.move(0, bid(6), key="k")["waiting_for"] == [1]


@pytest.mark.parametrize(("more", "accepted"), [({}, 1), ({"key": "k"}, 20)])
def test_the_same_move_sent_twenty_times_at_once_is_applied_once(remote, more, accepted):
    table = remote.table("blackrock-city", 3)
    prompt = table.view(0)["prompt"]
    answers = at_once([lambda: table.send(0, bid(1), prompt, **more)] * 20)
    assert sorted(answer.status_code for answer in answers) == [200] * accepted + [409] * (20 - accepted)
    assert [event["type"] for event in table.events()].count("BidMade") == 1


def test_five_captains_placing_tokens_at_the_same_instant_are_all_accepted(remote):
    table = remote.table("mare-balticum", 5)
    table.play(until=lambda view: view["state"]["phase"] == "company")
    token = {"type": "place_token", "market": "cod", "value": 2}
    prompts = [table.view(seat)["prompt"] for seat in range(5)]
    answers = at_once([lambda seat=seat: table.send(seat, token, prompts[seat]) for seat in range(5)])
    assert [answer.status_code for answer in answers] == [200] * 5
    assert all("cod" in captain["markets"] for captain in table.view()["state"]["captains"])


def test_of_many_who_reach_for_the_seats_at_once_each_seat_goes_to_one(remote):
    table = remote.open_table("mare-balticum", 4)
    answers = at_once([lambda n=n: remote.post(f"{table.path}/seats", {"name": str(n)}) for n in range(10)])
    seated = {answer.json()["seat"]: str(n) for n, answer in enumerate(answers) if answer.status_code == 201}
    assert sorted(answer.status_code for answer in answers) == [201] * 4 + [409] * 6
    assert table.view()["names"] == [seated[seat] for seat in range(4)]


def test_a_process_whose_cache_is_behind_decides_again(api, redis_url):
    table = api.table("blackrock-city", 2)
    elsewhere = Table(Api(app=create_app(Settings(redis_url))), table.id, tokens=table.tokens)
    stale_prompt = table.view(0)["prompt"]
    elsewhere.move(0, bid(2))
    refused(table.send(0, bid(3), stale_prompt), 409)
    prompt = table.move(1, POSTPONE)["prompt"]
    assert elsewhere.move(1, bid(1), prompt=prompt)["state"]["round"] == 2


def test_a_cache_is_dropped_when_the_stream_no_longer_holds_its_last_event(api, ctx):
    table = api.table("blackrock-city", 2)
    before = table.view()
    table.move(0, bid(2))
    stream = keys.table(table.id, "events")
    ctx.redis.xdel(stream, *(entry for entry, _ in ctx.redis.xrange(stream, f"{before['seq'] + 1}-0")))
    assert table.view()["state"] == before["state"]


@pytest.mark.parametrize(("game", "seats"), [("mare-balticum", 3), ("blackrock-city", 4)])
def test_folding_from_nothing_equals_the_cached_state(api, ctx, redis_url, game, seats):
    table = api.table(game, seats)
    assert table.play()["status"] == "finished"
    assert Context(Settings(redis_url)).store.load(table.id) == ctx.store.cached(table.id)


def test_a_clock_that_steps_back_breaks_no_append(api, skip_time):
    table = api.table("blackrock-city", 2)
    started = table.events()[-1]["at"]
    skip_time(started - 3_600_000)
    table.move(0, PASS)
    assert table.events()[-1]["at"] == started


def test_undo_is_an_event_and_puts_the_position_back(api):
    table = api.table("mare-balticum", 3)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    before = table.view(0)
    sailed = table.move(0, next(move for move in before["legal"] if move["type"] == "sail"))
    assert sailed["can_undo"]
    refused(api.post(f"{table.path}/undo", {"prompt": table.view(1)["prompt"]}, table.tokens[1]), 422)
    undone = ok(api.post(f"{table.path}/undo", {"prompt": sailed["prompt"]}, table.tokens[0]))
    assert undone["state"] == before["state"]
    assert [event["type"] for event in table.events(after=before["seq"])] == ["CutterSailed", "ActionUndone"]
    refused(api.post(f"{table.path}/undo", {"prompt": sailed["prompt"]}, table.tokens[0]), 409)


def test_the_past_is_the_end_of_that_step_as_it_was_seen(api):
    table = api.table("blackrock-city", 2)
    before = table.view(0)
    seen = table.move(0, bid(3))
    table.play()
    for seq in range(before["seq"] + 1, seen["seq"] + 1):
        assert table.view(0, at=seq) | {"now": 0} == seen | {"now": 0}
    assert table.view(at=1)["status"] == "open"
    for at in (0, -1, table.view()["seq"] + 1, "x", "1.5"):
        refused(api.get(table.path, at=at), 400)
