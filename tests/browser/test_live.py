"""The table page on bad networks, under a hasty finger, and across an upgrade."""

import json
import random

import pytest
from playwright.sync_api import expect

from tests.support.api import ok
from tests.support.games import random_move
from tests.support.network import network_to
from tests.support.servers import wait_until

POSTPONE, PASS = {"type": "postpone"}, {"type": "pass"}
MARKUP = """() => ['position', 'chat-lines', 'table-actions'].map((id) => document.getElementById(id))
  .flatMap((part) => [part, ...part.querySelectorAll('*')])
  .map((one) => [one.tagName, [...one.attributes].map(({ name, value }) => `${name}=${value}`).sort(), one.children.length || one.textContent].join())"""  # noqa: E501


def acting(remote, seats=3):
    table = remote.table("mare-balticum", seats)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    return table


def play_on(table, moves):
    dice, view = random.Random(0), table.view()
    for _ in range(moves):
        seat = view["waiting_for"][0]
        view = table.move(seat, random_move(table.view(seat)["legal"], dice))
    return view["seq"]


def test_a_cutter_is_picked_and_moves_are_shown_with_no_request(remote, device):
    table, asked = acting(remote), []
    tab = device.sit(table, 0)
    tab.page.on("request", lambda request: request.resource_type == "xhr" and asked.append(request.url))
    sails = [move for move in table.view(0)["legal"] if move["type"] == "sail"]
    origin = sails[0]["from"]
    lit = tab.page.evaluate(
        """(origin) => {
          const space = document.getElementById(`b-space-${origin}`);
          space.dispatchEvent(new MouseEvent('click', { bubbles: true }));
          return [...document.querySelectorAll('.mb-lit:not([hidden])')].map((space) => space.dataset.move);
        }""",
        origin,
    )
    assert sorted(map(json.loads, lit), key=lambda move: move["to"]) == sorted(
        (move for move in sails if move["from"] == origin), key=lambda move: move["to"]
    )
    expect(tab.page.locator("#ask")).to_contain_text("Choose where to sail")
    tab.page.keyboard.press("Escape")
    tab.wait_for_seq(play_on(table, 15))
    assert [url for url in asked if "/live" in url] == []
    fresh = device.sit(table, 0)
    wait_until(lambda: tab.page.evaluate(MARKUP) == fresh.page.evaluate(MARKUP))


@pytest.mark.parametrize("sockets", ["dropped", "swallowed"])
def test_a_page_with_no_socket_polls_and_plays(server, remote, new_device, sockets):
    table = remote.table("blackrock-city", 2)
    with network_to(server, sockets=sockets) as network:
        device = new_device(url=network.url)
        device.hold(table, table.tokens[1])
        tab = device.open(f"{table.path}?seat=1")
        seq = table.move(0, POSTPONE)["seq"]
        tab.wait_for_seq(seq)
        tab.press(tab.page.locator(".bc-figure").first)
        tab.press(tab.button("Bid 1"))
        tab.wait_for_seq(seq + 1)
        expect(tab.page.locator("#offline")).to_be_hidden()
        tab.page.close()
    device.forgive("WebSocket")


def test_a_page_goes_on_after_a_router_has_forgotten_its_connections(server, remote, new_device):
    table = remote.table("blackrock-city", 2)
    with network_to(server) as network:
        device = new_device(url=network.url)
        tab = device.sit(table, 1)
        network.forget()
        seq = table.move(0, POSTPONE)["seq"]
        tab.wait_for_seq(seq)
        tab.page.wait_for_function("document.body.dataset.connected == 'true'")
        tab.page.wait_for_function("fetch('/healthz').then((answer) => answer.ok)")
        tab.page.close()
    for words in ("WebSocket", "htmx:"):
        device.forgive(words)


def test_lines_that_are_being_read_stay_where_they_are(remote, device):
    table = acting(remote)
    play_on(table, 45)
    tab = device.open(table.path).wait_live()
    tab.press(tab.button("Show the whole log"))
    first = tab.page.locator("#step-1")
    first.scroll_into_view_if_needed()
    place = first.bounding_box()["y"]
    tab.wait_for_seq(play_on(table, 20))
    assert first.bounding_box()["y"] == pytest.approx(place, abs=2)


def test_two_quick_taps_catch_one_tile(remote, new_device):
    table = acting(remote)
    tab = new_device(by="touch").sit(table, 0)
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    seq, tile = tab.seq, tab.page.locator(".mb-reach .mb-choice:not(.mb-unload)").first
    tile.scroll_into_view_if_needed()
    box = tile.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tab.page.touchscreen.tap(*spot)
    tab.wait_for_seq(seq + 1)
    tab.page.clock.run_for(220)
    under = "([x, y]) => Boolean(document.elementFromPoint(x, y).closest('[data-move]'))"
    assert not tab.page.evaluate(under, spot)
    tab.page.touchscreen.tap(*spot)
    tab.page.clock.run_for(300)
    assert tab.page.evaluate(under, spot)
    assert table.view()["state"]["actions_left"] == 2


def test_a_tab_follows_a_change_of_language_in_another(remote, device):
    tab = device.sit(remote.table("blackrock-city", 2), 0)
    device.context.add_cookies([{"name": "timeglas-language", "value": "da", "url": device.url}])
    tab.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(tab.page.locator("html")).to_have_attribute("lang", "da")


@pytest.mark.parametrize(("game", "move"), [("mare-balticum", "sail"), ("blackrock-city", "postpone")])
def test_a_move_does_not_have_the_whole_page_styled_anew(remote, browser, new_device, game, move):
    """One rule like `a:has(b) > *` is enough for that, and it doubles what a move costs a phone."""
    table = acting(remote) if game == "mare-balticum" else remote.table(game, 3)
    seat = table.view()["waiting_for"][0]
    tab = new_device(by="touch").sit(table, seat - 1 if seat else 2)
    tab.page.evaluate("new Promise((done) => requestAnimationFrame(() => setTimeout(done)))")
    browser.start_tracing(page=tab.page, categories=["devtools.timeline"])
    tab.wait_for_seq(table.move(seat, next(m for m in table.view(seat)["legal"] if m["type"] == move))["seq"])
    elements = tab.page.evaluate("document.body.offsetHeight && document.querySelectorAll('*').length")
    events = json.loads(browser.stop_tracing())["traceEvents"]
    styled = [one["args"].get("elementCount", 0) for one in events if one["name"] == "UpdateLayoutTree"]
    assert 0 < max(styled) < elements / 2


@pytest.mark.parametrize("sockets", ["pass", "dropped"])
def test_the_front_page_has_one_socket_or_polls_and_ends_as_a_fresh_one(server, remote, new_device, sockets):
    table, other = remote.table("blackrock-city", 2), remote.table("blackrock-city", 2)
    with network_to(server, sockets=sockets) as network:
        device, opened, asked = new_device(url=network.url), [], []
        device.hold(table, table.tokens[1])
        page = device.context.new_page()
        page.on("websocket", opened.append)
        page.on("request", lambda request: request.resource_type == "xhr" and asked.append(request.url))
        page.goto(network.url)
        expect(page.locator("#calls[data-drawn]")).to_be_attached()
        table.move(0, POSTPONE)
        expect(page.locator(".call")).to_contain_text("Your turn")
        expect(page.locator(f"#table-{table.id}")).to_contain_text("Waiting for you")
        assert (len(opened), asked) == (1, []) if sockets == "pass" else asked

        ok(remote.post(f"{other.path}/abandon", {}, other.tokens[0]))
        device.hold(other, other.tokens[1])
        page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        expect(page.locator(".call")).to_have_count(2)
        table.move(1, PASS)
        expect(page.locator(".call")).to_have_count(1)
        fresh = device.open().page
        shown = "[...document.querySelectorAll('.call, .table-entry-state')].map((one) => one.textContent)"
        wait_until(lambda: page.evaluate(shown) == fresh.evaluate(shown))
        page.close(), fresh.close()
    device.forgive("WebSocket")
