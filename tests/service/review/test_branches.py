import json

import pytest

from events.games import GAMES
from events.people.caller import Caller
from events.people.settings import set_listed
from events.record.verifying import verify_record
from service.api.branches import Family
from service.play import people
from service.store import keys
from tests.support.api import Table, bearing, ok, refused
from tests.support.games import finished_game
from tests.support.studio import guest, stored

GAME = finished_game("blackrock-city", 2)


@pytest.fixture
def table(ctx, api):
    return stored(ctx, api, GAME)


def branch(table, token=None, seq=9, **more):
    made = ok(table.api.post(f"{table.path}/branches", {"seq": seq, **more}, token), 201)
    return Table(table.api, made["id"], made["host_token"])


def family(table, token=None):
    answer = ok(table.api.get(f"{table.path}/branches", token))
    assert Family().validate(answer) == {}
    return answer


def listed_for(table, token=None):
    return [each["id"] for each in family(table, token)["branches"]]


@pytest.mark.parametrize("game", GAMES)
def test_a_branch_plays_on_from_the_position_and_stands_alone(ctx, api, game):
    history = finished_game(game, 3, {"turn_seconds": 60})
    table = stored(ctx, api, history, names=("Zeta", "Yrsa", "Xenia"))
    seq = history.steps()[-6][0].seq
    before = ok(api.get(f"{table.path}/record"))

    fork = branch(table, seq=seq)
    assert fork.view()["seed_commitment"] != table.view()["seed_commitment"]
    for name in ("Dea", "Eli", "Fay"):
        fork.sit(name, nonce=name)
    for seat in range(3):
        was, now = table.view(seat, at=seq), fork.view(seat)
        assert now["state"] == was["state"] | ({"hourglass": None} if "hourglass" in now["state"] else {})
        assert (now["branch"], now["options"]["turn_seconds"]) == (True, None)
    fork.play()
    assert ok(api.get(f"{table.path}/record")) == before

    ctx.redis.delete(*ctx.redis.scan_iter(keys.table(table.id, "*"), 10_000))
    record = ok(api.get(f"{fork.path}/record"))
    assert verify_record(record).ok
    assert not any(word in json.dumps(record) for word in (table.id, "Zeta"))
    assert family(fork, fork.host_token)["original"] is None


def test_only_a_position_in_play_of_an_ended_game_is_branched(api, table):
    running = api.table("blackrock-city", 2)
    refused(api.post(f"{running.path}/branches", {"seq": 2}, running.tokens[0]), 403)
    for body, status in [
        ({"seq": 1}, 409),
        ({"seq": GAME.last.seq}, 409),
        ({"seq": GAME.last.seq + 1}, 400),
        ({"seq": 9, "options": {"hourglass_seconds": 3}}, 400),
    ]:
        refused(api.post(f"{table.path}/branches", body), status)


def test_a_branch_is_listed_for_its_own_people_unless_it_is_shown(api, table):
    cy = guest(api, "Cy")
    own, shown = branch(table, table.tokens[0]), branch(table, cy, seq=20, shown=True)
    assert listed_for(table, table.tokens[0]) == [own.id, shown.id]
    for other in (table.tokens[1], table.host_token, None):
        assert listed_for(table, other) == [shown.id]

    api.http.put(f"{table.path}/guests", json={"closed_to_guests": True}, headers=bearing(table.host_token))
    assert (listed_for(table), listed_for(table, cy)) == ([], [shown.id])
    refused(api.post(f"{table.path}/branches", {"seq": 9, "shown": True}, cy), 403)


def test_a_branch_is_marked_on_its_audit_and_its_disputes(app, api, table):
    fork = branch(table)
    fork.sit("Ann")
    fork.sit("Bo")
    case = ok(api.post(f"{fork.path}/disputes", {"seq": 2, "reason": "Odd."}, fork.tokens[0]), 201)
    for page in ("audit", f"disputes/{case['id']}"):
        shown = app.test_client().get(f"{fork.path}/{page}").text
        assert "A branch." in shown
        assert table.id not in shown


def test_a_branch_does_not_give_an_unlisted_original_away(ctx, table):
    fork = branch(table)
    fork.sit("A friend")
    link = {"id": table.id, "seq": GAME.until(9).last.seq}
    assert family(fork, fork.host_token)["original"] == link
    assert family(fork)["original"] is family(fork, fork.tokens[0])["original"] is None

    people.act(ctx, table.id, Caller.holding(table.host_token), set_listed, listed=True)
    assert family(fork)["original"] == link
