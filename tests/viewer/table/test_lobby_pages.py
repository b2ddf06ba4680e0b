"""Getting to a table, and back to it, through the pages' own requests."""

import re

import pytest

from service.settings import Settings
from tests.support.api import Table, ok, refused
from tests.support.seating import Browser, given_back, secret_in
from viewer.app import create_app


@pytest.fixture
def people(app):
    return [Browser(app) for _ in range(3)]


@pytest.fixture
def player(ctx):
    """The address of the player in a seat."""
    return lambda path, seat: f"{path}/players/{roster(ctx, path).players[seat].id}"


def roster(ctx, path):
    return ctx.store.load(path.rpartition("/")[2]).roster


def test_a_join_form_sent_twice_takes_one_seat(people, ctx):
    path = people[0].open_table()
    for _ in range(2):
        assert (
            people[0].post(f"{path}/seats", name="Ann", nonce="n").headers["HX-Redirect"] == f"{path}?seat=0"
        )
    assert roster(ctx, path).names == ["Ann"]


def test_a_player_leaves_and_only_the_host_frees_another_seat(people, ctx, player):
    host, bo, cy = people
    path = host.open_table(seats=4)
    for person, name in zip(people, ("Ann", "Bo", "Cy"), strict=True):
        person.post(f"{path}/seats", name=name)
    cy.post(f"{player(path, 1)}/free", 403)
    bo.post(f"{player(path, 1)}/free")
    assert roster(ctx, path).names == ["Ann", "Cy"]
    host.post(f"{player(path, 1)}/free")
    assert roster(ctx, path).names == ["Ann"]
    assert path not in cy.read("/")


def test_the_host_chooses_who_starts_and_starts_with_those_present(people, api, player):
    host, bo, _ = people
    path = host.open_table(seats=4)
    host.post(f"{path}/seats", name="Ann", nonce="a")
    assert "needs 2 players" in host.post(f"{path}/start", 422).text
    bo.post(f"{path}/seats", name="Bo", nonce="b")
    bo.post(f"{player(path, 1)}/starts", 403)
    bo.post(f"{path}/start", 403)
    host.post(f"{player(path, 1)}/starts")
    host.post(f"{path}/start")
    view = ok(api.get(path))
    assert (view["status"], view["names"], len(view["state"]["gangs"])) == ("playing", ["Bo", "Ann"], 2)
    assert ok(api.get(f"{path}/events"))["events"][1]["data"]["nonces"] == ["b", "a"]
    bo.post(f"{player(path, 0)}/free", 409)
    bo.post(f"{path}/seats", 409, name="Cy")


def test_a_table_is_unlisted_unless_its_host_lists_it(people):
    host, stranger, _ = people
    path = host.open_table()
    assert path in host.read("/")
    assert path not in stranger.read("/")
    stranger.post(f"{path}/listing", 403, listed="1")
    host.post(f"{path}/listing", listed="1")
    assert path in stranger.read("/")
    host.post(f"{path}/listing")
    assert path not in stranger.read("/")


def test_tables_that_wait_on_you_come_first(people):
    ann, bo, _ = people
    waiting, other = ann.open_table(seats=2), ann.open_table(seats=2)
    for path, order in ((waiting, (ann, bo)), (other, (bo, ann))):
        for person in order:
            person.post(f"{path}/seats", name="Ann" if person is ann else "Bo")
    front = ann.read("/").partition("<main")[2]
    assert front.index(f"{waiting}?seat=0") < front.index("Waiting for you") < front.index(f"{other}?seat=1")


@pytest.mark.parametrize(("game", "seats"), [("blackrock-city", 2), ("mare-balticum", 3)])
def test_a_rematch_moves_the_start_on_and_waits_for_fresh_nonces(api, people, ctx, game, seats):
    table = api.table(game, seats)
    for person, token in zip(people, table.tokens, strict=False):
        person.post(f"{table.path}/claim", secret=token)
    people[0].post(f"{table.path}/rematch", 409)
    table.play()
    answers = [people[seat].post(f"{table.path}/rematch?seat={seat}") for seat in range(seats)]
    (path,) = {answer.headers["HX-Redirect"].partition("?")[0] for answer in answers}
    again = Table(api, path.rpartition("/")[2])
    assert again.view()["names"] == [*table.view()["names"][1:], "Ann"]
    assert again.view()["seed_commitment"] != table.view()["seed_commitment"]
    for seat, person in enumerate(people[:seats]):
        assert again.view()["status"] == "open"
        person.post(f"{path}/ready", nonce=f"new{seat}", **{"for": roster(ctx, path).players[seat - 1].id})
    assert again.events()[1]["data"]["nonces"] == [f"new{(seat + 1) % seats}" for seat in range(seats)]


def test_one_private_link_carries_all_seats_and_rights_and_keeps_what_the_device_had(people):
    laptop, phone, _ = people
    hosted, own = laptop.open_table(), phone.open_table()
    laptop.post(f"{hosted}/seats", name="Ann")
    assert "incomplete" in phone.post("/continue", 400, secret="cut-short").text
    phone.post("/continue", secret=secret_in(laptop.post("/private-link", 200)))
    assert "Continue as Ann" in phone.read(hosted)
    for path in (hosted, own):
        phone.post(f"{path}/listing")
    assert phone.open_table() in laptop.read("/")


def test_a_seat_link_opens_that_seat_alone(people, player):
    laptop, phone, _ = people
    path = laptop.open_table()
    for name in ("Ann", "Bo"):
        laptop.post(f"{path}/seats", name=name)
    phone.post(f"{player(path, 1)}/link", 403)
    phone.post(f"{path}/claim", secret=secret_in(laptop.post(f"{player(path, 1)}/link", 200)))
    page = phone.read(path)
    assert "Continue as Bo" in page
    assert "Continue as Ann" not in page
    phone.post(f"{path}/listing", 403, listed="1")


def test_the_operator_shuts_a_lost_device_out_in_front_of_everyone(api, ctx, people):
    _, old, new = people
    table = api.table("blackrock-city", 2)
    old.post(f"{table.path}/claim", secret=table.tokens[0])
    prompt = table.view(0)["prompt"]
    new.post(f"{table.path}/claim", secret=given_back(ctx, table, 0))
    assert "Continue as Ann" in new.read(table.path)
    assert "Continue as Ann" not in old.read(table.path)
    assert "The server’s owner shut out the earlier devices of Ann." in old.read(table.path)
    old.post(f"{table.path}/claim", 403, secret=table.tokens[0])
    refused(table.send(0, {"type": "pass"}, prompt), 401)


@pytest.mark.parametrize(
    ("settings", "invitation"),
    [
        ({}, "timeglas serve --lan"),
        ({"host": "0.0.0.0", "port": 8123}, 'value="http://192.168.1.7:8123/tables/'),
        ({"public_url": "https://games.example"}, 'value="https://games.example/tables/'),
    ],
)
def test_the_invitation_carries_an_address_that_phones_can_reach(
    redis_url, monkeypatch, settings, invitation
):
    monkeypatch.setattr("service.http.addresses.lan_address", lambda: "192.168.1.7")
    host = Browser(create_app(Settings(redis_url, **settings)))
    page = host.read(host.open_table())
    assert invitation in page
    assert ('class="qr"' in page) == bool(settings)


def test_chat_is_for_those_at_the_table_and_a_removed_line_leaves_the_store(people, ctx):
    host, bo, stranger = people
    path = host.open_table()
    bo.post(f"{path}/seats", name="Bo")
    stranger.post(f"{path}/chat?seat=0", 403, text="hello")
    assert "limit is 500" in bo.post(f"{path}/chat?seat=0", 400, text="x" * 501).text
    bo.post(f"{path}/chat?seat=0", text="<b>ahoy</b>")
    assert "&lt;b&gt;ahoy&lt;/b&gt;" in stranger.read(path)
    removal = re.search(r'hx-post="([^"]+/remove)', host.read(path))[1]
    stranger.post(removal, 403)
    host.post(removal)
    assert not ctx.redis.keys(f"*{path.rpartition('/')[2]}*chat")


@pytest.mark.parametrize(
    "headers",
    [{"Origin": "http://localhost:9"}, {"Origin": "null"}, {"Origin": ""}, {"Sec-Fetch-Site": "same-site"}],
)
def test_every_request_that_changes_something_checks_its_origin(app, headers):
    changing = [
        r for r in app.url_map.iter_rules() if r.endpoint.startswith("pages.") and "POST" in r.methods
    ]
    assert changing
    for rule in changing:
        response = app.test_client().post(re.sub(r"<[^>]+>", "1", rule.rule), headers=headers)
        assert (response.status_code, "another site" in response.text) == (403, True), rule


def test_the_cookie_is_out_of_reach_of_scripts_and_other_sites(app):
    cookie = app.test_client().get("/").headers["Set-Cookie"]
    assert "HttpOnly" in cookie
    assert "SameSite=Lax" in cookie
