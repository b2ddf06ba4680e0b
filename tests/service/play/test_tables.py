"""Creating tables and taking seats, through the API."""

import hashlib

import pytest

from events.chain import Event, link
from events.signing import is_signed, receipt_message
from service.store import keys
from tests.support.api import ok, refused


def test_an_open_table_shows_its_commitment_and_no_state(api):
    made = ok(api.post("/tables", {"game": "mare-balticum", "seats": 3}), 201)
    view = ok(api.get(f"/tables/{made['id']}"))
    assert view["seed_commitment"] == made["seed_commitment"]
    assert (view["status"], view["seq"], view["state"], view["names"]) == ("open", 1, None, [])
    assert (view["seat"], view["prompt"], view["legal"], view["waiting_for"]) == (None, None, [], [])


def test_the_first_event_has_the_options_with_their_defaults(api):
    (created,) = api.open_table("blackrock-city", 2).events()
    assert created["type"] == "TableCreated"
    assert created["data"]["options"] == {"hourglass_seconds": 15, "turn_seconds": None, "bot_pause_ms": 600}


def test_the_game_starts_with_the_last_seat_and_its_nonces_in_seat_order(api):
    table = api.open_table("blackrock-city", 3)
    assert [table.sit("Ann", nonce="a"), table.sit("Bo")] == [0, 1]
    assert (table.view()["status"], table.view()["seq"]) == ("open", 1)
    assert table.view(1)["prompt"] is not None
    table.sit("Cy", nonce="c")
    assert table.view()["status"] == "playing"
    assert table.events()[1]["data"]["nonces"] == ["a", "", "c"]
    assert refused(api.post(f"{table.path}/seats", {"name": "Dea"}), 409)["code"] == "table_full"


@pytest.mark.parametrize("name", ["<script>", "Søren 🐟", " Ann ", "🐟" * 40, "%(name)s", "a"])
def test_a_name_is_kept_as_typed_and_out_of_the_chain(api, name):
    table = api.table("blackrock-city", 2, names=[name, "Someone Else"])
    assert table.view()["names"] == [name, "Someone Else"]
    assert "Someone Else" not in str(table.events())


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"game": "chess", "seats": 2}, "game"),
        ({"game": ["mare-balticum"], "seats": 3}, "game"),
        ({"game": "mare-balticum"}, "seats"),
        ({"game": "mare-balticum", "seats": 2}, "3 to 5 seats"),
        ({"game": "blackrock-city", "seats": 5}, "2 to 4 seats"),
        *(({"game": "mare-balticum", "seats": seats}, "seats") for seats in ("3", 3.0, True, None, 10**30)),
        ({"game": "mare-balticum", "seats": 3, "options": []}, "options"),
        ({"game": "mare-balticum", "seats": 3, "options": {"hourglass_seconds": 5}}, "hourglass_seconds"),
        ({"game": "mare-balticum", "seats": 3, "options": {"contracts": 1}}, "contracts"),
        ({"game": "blackrock-city", "seats": 3, "options": {"contracts": True}}, "contracts"),
        *(
            ({"game": "blackrock-city", "seats": 2, "options": {name: value}}, name)
            for name, values in {
                "hourglass_seconds": (0, 121, 1.5, "5", True),
                "turn_seconds": (0, 604_801),
                "bot_pause_ms": (-1, 5001, None),
            }.items()
            for value in values
        ),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(api, ctx, body, cause):
    before = ctx.redis.dbsize()
    assert cause in refused(api.post("/tables", body), 400)["message"]
    assert ctx.redis.dbsize() <= before


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        *(({"name": name}, "name") for name in ("", "   ", "\u200b", "x" * 41, "a\nb", "a\0", 7, None)),
        *(({"name": "Ann", "nonce": nonce}, "nonce") for nonce in ("x" * 65, "ø", "a\n", 5)),
        ({}, "name"),
        ({"name": "Ann", "bot": "easy"}, "bot"),
        ({"bot": "clever"}, "bot"),
    ],
)
def test_a_bad_seat_is_refused_with_its_cause(api, body, cause):
    table = api.open_table("blackrock-city", 2)
    assert cause in refused(api.post(f"{table.path}/seats", body), 400)["message"]
    assert table.view()["names"] == []


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "not valid JSON"),
        (b'{"name": "Ann"', "not valid JSON"),
        (b'{"name": NaN}', "not valid JSON"),
        (b'{"name": "Ann", "name": "Bo"}', "same key twice"),
        (b'{"name": {"a": 1, "\\u0061": 2}}', "same key twice"),
        (b'{"name": "\xff"}', "not valid JSON"),
        (b'{"name": "\\ud800"}', "not valid JSON"),
        (b'["Ann"]', "JSON object"),
        (b"null", "JSON object"),
        (b"[" * 200_000, "nested too deeply"),
    ],
    ids=range(10),
)
def test_a_body_that_is_no_json_object_is_refused(api, body, cause):
    table = api.open_table("blackrock-city", 2)
    assert cause in refused(api.http.post(f"{table.path}/seats", content=body), 400)["message"]


@pytest.mark.parametrize("chunked", [False, True])
def test_a_body_over_1_mb_is_refused(remote, chunked):
    table = remote.open_table("blackrock-city", 2)
    body = b'{"name": "Ann"}' + b" " * 1_100_000
    response = remote.http.post(f"{table.path}/seats", content=iter([body]) if chunked else body)
    assert "1 MB" in refused(response, 413)["message"]
    assert table.view()["names"] == []


def test_only_the_host_seats_a_bot(api):
    table = api.open_table("blackrock-city", 3)
    table.sit("Ann")
    refused(api.post(f"{table.path}/seats", {"bot": "easy"}), 403)
    refused(api.post(f"{table.path}/seats", {"bot": "easy"}, table.tokens[0]), 403)
    assert ok(api.post(f"{table.path}/seats", {"bot": "easy"}, table.host_token), 201) == {"seat": 1}


def test_a_wrong_token_is_401_and_no_token_is_a_spectator(api):
    table, other = api.table("blackrock-city", 2), api.table("blackrock-city", 2)
    guest = ok(api.post("/guests", {"name": "Gry"}), 201)["token"]
    for path in (table.path, f"{table.path}/events"):
        for token in ("nonsense", other.tokens[0], other.host_token):
            refused(api.get(path, token), 401)
        refused(api.http.get(path, headers={"Authorization": "Basic abc"}), 401)
    assert [ok(api.get(table.path, token))["seat"] for token in (None, guest, table.host_token)] == [None] * 3


def test_a_wrong_token_is_401_away_from_a_table_too(api):
    table = api.table("blackrock-city", 2)
    guest = ok(api.post("/guests", {"name": "Gry"}), 201)["token"]
    for ask in (
        lambda token: api.get("/server", token),
        lambda token: api.post("/guests", {"name": "Gry"}, token),
        lambda token: api.post("/tables", {"game": "blackrock-city", "seats": 2}, token),
    ):
        refused(ask("nonsense"), 401)
        assert all(ask(token).is_success for token in (None, guest, table.host_token, table.tokens[0]))


def test_quotes_and_backslashes_are_not_taken_for_a_repeated_key(api):
    table = api.open_table("blackrock-city", 2)
    ok(api.http.post(f"{table.path}/seats", content=rb'{"name": "\"\u0022\\\"\u005c\\"}'), 201)
    assert table.view()["names"] == ['""\\"\\\\']


def test_unknown_tables_routes_and_methods_answer_in_the_same_shape(api):
    refused(api.get("/tables/nowhere"), 404)
    refused(api.get("/tables/{a}:b/events"), 404)
    refused(api.get("/nothing"), 404)
    response = api.http.put("/tables")
    refused(response, 405)
    assert "POST" in response.headers["Allow"]


def test_stored_events_are_chained_to_the_committed_seed_and_receipted(api, ctx):
    table = api.table("blackrock-city", 2)
    view = table.play()
    seed = ctx.redis.hget(keys.table(table.id, "about"), "seed").decode()
    assert hashlib.sha256(seed.encode()).hexdigest() == view["seed_commitment"]
    previous = table.id
    for event in table.events():
        assert event["hash"] == link(seed, previous, Event(**event))
        previous = event["hash"]
    receipt, key = view["receipt"], ok(api.get("/server"))["public_key"]
    assert (receipt["seq"], receipt["hash"], receipt["public_key"]) == (view["seq"], previous, key)
    assert is_signed(receipt_message(table.id, view["seq"], previous), receipt["signature"], key)


def test_tokens_are_stored_only_as_hashes(api, ctx):
    table = api.table("blackrock-city", 2)
    stored = str([ctx.redis.hgetall(keys.table(table.id, "about")), ctx.redis.keys()])
    assert not any(token in stored for token in [table.host_token, *table.tokens])
