"""No secret leaves by the API, the socket, the events, the past or a page."""

import re

import pytest
import websocket

from service.store import keys
from tests.support.api import Table, receive, refused


@pytest.fixture(scope="module")
def table(remote):
    table = remote.table("mare-balticum", 3, contracts=True)
    table.play(until=lambda view: all(captain["markets"] for captain in view["state"]["captains"]))
    return table


def assert_hidden(view, own_seat):
    for seat, captain in enumerate(view["state"]["captains"] if view["state"] else []):
        secrets = [captain["warehouse"], captain["contract"], *captain["markets"].values()]
        assert all((secret is None) == (seat != own_seat) for secret in secrets)


@pytest.mark.parametrize("seat", [None, 1])
def test_views_now_past_and_live_hide_what_belongs_to_others(table, seat):
    socket = table.socket(seat)
    assert_hidden(receive(socket), seat)
    socket.close()
    for at in range(1, table.view()["seq"] + 1, 3):
        assert_hidden(table.view(seat, at=at), seat)


@pytest.mark.parametrize("seat", [None, 1])
def test_events_hide_the_bag_and_what_belongs_to_others(table, seat):
    by_type = {}
    for event in table.events(seat):
        by_type.setdefault(event["type"], []).append(event["data"])
    assert by_type["BagShuffled"] == [{"tiles": None}]
    assert [data["contract"] is None for data in by_type["ContractDealt"]] == [n != seat for n in range(3)]
    for data in by_type["TokenPlaced"]:
        assert (data["value"] is None) == (data["move"]["value"] is None) == (data["captain"] != seat)


def test_other_eyes_are_refused_until_the_end(table, remote):
    for token in (None, table.host_token, table.tokens[1]):
        for eyes in ({"seat": 0}, {"seat": 0, "at": 5}, {"face_up": "true"}):
            refused(remote.get(table.path, token, **eyes), 403)
        refused(remote.get(f"{table.path}/record", token), 403)
    assert table.view(1, at=5)["seat"] == 1


def test_a_socket_refuses_a_wrong_token_before_it_opens(table):
    with pytest.raises(websocket.WebSocketBadStatusException) as refusal:
        Table(table.api, table.id, tokens=["wrong"]).socket(0)
    assert refusal.value.status_code == 401


def test_after_the_end_all_is_shown_but_the_past_is_as_it_was_seen(api):
    table = api.table("mare-balticum", 3, contracts=True)
    midway = table.play(until=lambda view: view["state"]["time_tiles"] == 2)["seq"]
    table.play()
    assert all(captain["warehouse"] for captain in table.view()["state"]["captains"])
    assert all(event["data"].get("value", 0) is not None for event in table.events())
    assert_hidden(table.view(at=midway), None)
    assert_hidden(api.get(table.path, at=midway, seat=2).json(), 2)


@pytest.mark.parametrize("address", ["", "/live", "/replay", "/audit"])
def test_a_page_is_the_same_whatever_a_rival_has_hidden(api, app, ctx, skip_time, address):
    """Two tables with one seed, whose only difference is the value of a face-down token."""
    skip_time(ctx.clock.now())
    pages = []
    for value in (0, 3):
        table = api.open_table("mare-balticum", 3)
        ctx.redis.hset(keys.table(table.id, "about"), "seed", "5" * 64)
        ctx.store._cache = type(ctx.store._cache)()
        for name in ("Ann", "Bo", "Cy"):
            table.sit(name)
        table.play(until=lambda view: view["state"]["phase"] == "company")
        table.move(0, {"type": "place_token", "market": "cod", "value": value})
        rival = app.test_client()
        rival.post(f"{table.path}/claim", data={"secret": table.tokens[1]})
        page = rival.get(f"{table.path}{address}?seat=1", headers={"Timeglas-Has": "position=&calls="})
        assert page.status_code == 200
        assert "5" * 64 not in page.text
        text = page.text.replace(table.id, "")
        for player in ctx.store.load(table.id).roster.players:
            text = text.replace(player.id, "")
        # The chain's keyed hashes, whole or shortened.
        text = re.sub(r'data-drawn="[0-9a-f]+"|(position|calls) 0 \d+', "", text)  # These take in the ids.
        pages.append(re.sub(r"[0-9a-f]{64}|#[0-9a-f]{12}", "", text))
    assert pages[0] == pages[1]
