"""Every kind of live page, kept live on a real server with a socket and without, equals a fresh one."""

import re

import httpx
import pytest

from tests.support.api import Api, bearing, ok
from tests.support.disputes import HOURGLASS, bid, dispute, pass_to_the_end, rule
from tests.support.live_pages import AnyPage
from tests.support.tournaments import Night, first_seat_wins, ready
from viewer.pages import LIVE_PARTS

pytestmark = pytest.mark.slow
ISOLATES = dict.fromkeys([0x2068, 0x2069])


class Pages:
    """Each page twice: with a socket, and polling."""

    def __init__(self, api):
        self.api, self.opened = api, []

    def open(self, path, *tokens, **more):
        pair = [AnyPage(self.api, path, *tokens, has_socket=has, **more) for has in (True, False)]
        self.opened += pair
        return pair[0]

    def compare(self):
        for page in self.opened:
            page.must_become_a_fresh_one()


@pytest.fixture
def pages(remote):
    opened = Pages(remote)
    yield opened
    for page in opened.opened:
        page.close()


def calls(page):
    return re.findall('data-title="([^"]+)"', page.shown()["calls"])


def test_each_kind_of_part_is_tested_here():
    tested = {
        "position",
        "evening",
        "strip",
        "calls",
        "table-lists",
        "hearing",
        "room",
        "device-seats",
        "tour",
    }
    assert {kind.name for kind in LIVE_PARTS} == tested


def test_a_tournaments_pages_through_an_evening(remote, pages):
    night = Night.opened(remote, 3)
    host, ann = night.host_token, night.tokens[night.ids["Ann"]]
    readers = (("", host), ("", ann), ("", None), ("?projector=1", None), ("/disputes", host))
    watched = [pages.open(night.path + part, token) for part, token in readers]
    night.join("Dea")
    pages.compare()
    first, second = night.seat()
    pages.compare()
    first_seat_wins(ready(first))
    ready(second).move(0, bid(1))
    ok(remote.post(f"{second.path}/seats/0/requests"), 201)
    case = dispute(first, 0, 2, "That deal is odd.")
    pages.compare()
    rule(first, case)
    ok(night.attend(night.ids["Bo"], "sitting_out"))
    pages.compare()

    told = ["That deal is odd." in "".join(page.received) for page in watched]
    assert told == [True, False, False, False, True]
    assert [page.poll() for page in watched] == [""] * len(watched)


def test_a_seated_round_reaches_the_last_table_its_replay_the_rules_and_the_front_page(remote, pages):
    night = Night.opened(remote, 2)
    (last,) = night.play_round()
    paths = (f"{last.path}?seat=0", f"{last.path}/replay", "/rules/blackrock-city", "/")
    watched = [pages.open(path, last.tokens[0]) for path in paths]
    pages.compare()
    assert [calls(page) for page in watched] == [[]] * 4
    (table,) = night.seat()
    pages.compare()
    assert [calls(page) for page in watched] == [["Your table is ready"]] * 4
    assert f'data-called="{table.id}"' in watched[0].shown()["strip"]
    ready(table)
    pages.compare()
    assert 'data-called=""' in watched[0].shown()["strip"]


def test_the_banner_follows_a_turn_the_sand_a_proposal_a_request_and_a_dispute(remote, pages):
    table, other = remote.table("blackrock-city", 2), remote.table("blackrock-city", 2)
    page = pages.open(f"{other.path}?seat=1", table.host_token, table.tokens[0], other.tokens[1])

    def becomes(*titles):
        pages.compare()
        assert calls(page) == [*titles]

    becomes("Your turn")
    table.move(1, HOURGLASS)
    becomes("The sand is running on you")
    table.move(0, bid(1))
    ok(remote.post(f"{table.path}/abandon", {}, table.tokens[1]))
    becomes("A proposal needs your answer")
    pass_to_the_end(table)
    becomes()
    case = dispute(table, 1, 2)
    becomes("A dispute needs your ruling")
    rule(table, case, "upheld")
    ok(remote.post(f"{table.path}/seats/0/requests"), 201)
    becomes("Someone wants to get in as you")


def test_the_front_page_of_a_player_and_of_a_stranger(start_server):
    """On a server of its own, since it lists other people's tables."""
    pages = Pages(api := Api(start_server().url))
    stranger, table = pages.open("/"), api.open_table("blackrock-city", 2)
    ok(api.http.put(f"{table.path}/listing", json={"listed": True}, headers=bearing(table.host_token)))
    table.sit("Ann")
    ann = pages.open("/", table.tokens[0])
    pages.compare()
    assert "1 of 2 seats taken" in stranger.shown()["table-lists"]
    table.sit("Bo")
    pages.compare()
    assert "Waiting for you" in ann.shown()["table-lists"]
    table.move(0, bid(1))
    pages.compare()
    assert [
        "Waiting for Bo" in page.shown()["table-lists"].translate(ISOLATES) for page in (ann, stranger)
    ] == [True] * 2
    pass_to_the_end(table)
    pages.compare()
    assert (table.id in ann.page, table.id in stranger.page) == (True, False)


def test_a_dispute_and_the_replay(remote, pages):
    table = remote.table("blackrock-city", 2)
    case = dispute(table, 1, 2, "That deal is odd.")
    path = f"{table.path}/disputes/{case['id']}"
    hearing, _ = pages.open(path, table.host_token, table.tokens[0]), pages.open(path)
    replay = pages.open(f"{table.path}/replay?seat=0", table.tokens[0])
    pages.open(f"{table.path}/replay?seat=none")
    ok(remote.post(f"{path}/statements", {"text": "It looks fine."}, table.tokens[0]), 201)
    table.move(0, bid(1))
    pages.compare()
    assert "It looks fine." in hearing.shown()["hearing"]
    pass_to_the_end(table)
    rule(table, case, "upheld")
    ok(remote.post(f"{table.path}/annotations", {"seq": 2, "text": "A fair deal."}, table.tokens[1]), 201)
    pages.compare()
    assert 'id="ruling"' in hearing.shown()["hearing"]
    assert "A fair deal." in replay.shown()["room"]


def test_a_passed_device_learns_that_it_has_changed_hands(remote, pages):
    table = remote.table("blackrock-city", 2)
    page = pages.open(f"{table.path}/audit", *table.tokens)
    pages.compare()
    assert 'data-seats="01"' in page.shown()["device-seats"]
    assert page.post(f"{table.path}/passing").status_code == 204
    pages.compare()
    assert 'data-seats=""' in page.shown()["device-seats"]


def test_the_tours_guide(remote, pages):
    with httpx.Client(base_url=remote.url, trust_env=False, follow_redirects=True) as browser:
        browser.get("/")
        begun = browser.post("/learn/tour")
        token, table_id = browser.cookies["timeglas"], browser.cookies["timeglas-tour"]
        player = re.search(r'name="for" value="(\w+)"', begun.text)[1]
        page = pages.open("/library", token, cookies={"timeglas-tour": table_id})
        browser.post(f"/tables/{table_id}/ready", data={"for": player, "nonce": "fresh"})
        pages.compare()
        assert 'data-step="play"' in page.shown()["tour"]
        browser.post(f"/tables/{table_id}/cue")
    pages.compare()
    assert 'data-step="sand"' in page.shown()["tour"]


@pytest.mark.parametrize("path", ["/nowhere", "/tables/gone", "/tournaments/gone", "/tables/gone/replay"])
def test_an_errors_page_has_the_banner_too(remote, pages, path):
    table = remote.table("blackrock-city", 2)
    page = pages.open(path, table.tokens[0])
    pages.compare()
    assert calls(page) == ["Your turn"]
