import threading
from contextlib import contextmanager
from wsgiref.simple_server import make_server

import pytest
from playwright.sync_api import expect

from tests.support.api import Api
from tests.support.servers import wait_until
from viewer.render.assets import digest_of_assets

PASS, POSTPONE = {"type": "pass"}, {"type": "postpone"}


@contextmanager
def another_site():
    def empty_page(environ, start_response):
        start_response("200 OK", [("Content-Type", "text/html")])
        return [b"<!doctype html>"]

    with make_server("127.0.0.1", 0, empty_page) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{site.server_port}"


def test_a_move_by_anyone_shows_in_every_tab(remote, device):
    table = remote.table("blackrock-city", 2)
    ann, bo, spectator = device.sit(table, 0), device.sit(table, 1), device.open(table.path).wait_live()
    expect(ann.page).to_have_title("● Your turn · Ann · Blackrock City · Timeglas")

    ann.press(ann.button("Pass"))

    expect(bo.page).to_have_title("● Your turn · Bo · Blackrock City · Timeglas")
    for tab in (ann, bo, spectator):
        tab.wait_for_seq(table.view()["seq"])
        expect(tab.page.locator("#log-lines li").first).to_contain_text("Ann passes")
    expect(bo.page.locator("link[rel=icon]")).to_have_attribute(
        "href", f"/static/{digest_of_assets()}/icons/your-turn.svg"
    )
    expect(bo.page.locator("#announcer p").first).to_contain_text("Ann passes")


def test_twelve_tabs_stay_live_and_show_who_is_connected(remote, device):
    table = remote.table("blackrock-city", 2)
    tabs = [device.sit(table, 0), *(device.open(table.path).wait_live() for _ in range(11))]
    seq = table.move(0, POSTPONE)["seq"]
    for tab in tabs:
        tab.wait_for_seq(seq)
    expect(tabs[1].page.locator(".presence.here")).to_have_count(1)
    tabs[0].page.close()
    expect(tabs[1].page.locator(".presence.here")).to_have_count(0)


def test_an_update_takes_neither_focus_nor_a_half_typed_chat_line(remote, device):
    table = remote.table("blackrock-city", 2)
    tab = device.sit(table, 1)
    field = tab.page.get_by_label("Say something")
    field.press_sequentially("<i>good lu")
    tab.wait_for_seq(table.move(0, POSTPONE)["seq"])
    expect(field).to_be_focused()
    tab.page.keyboard.type("ck\n")
    expect(tab.page.locator("#chat-lines li")).to_contain_text(["Bo: <i>good luck"])
    expect(field).to_have_value("")


def test_a_morph_passes_over_equal_markup_but_still_resets_a_field(device):
    visited, checked = device.open().page.evaluate(
        """() => {
          const markup = (text) => `<p><b>same</b></p><p><i>${text}</i></p><p><input type="checkbox"></p>`;
          const part = document.body.appendChild(document.createElement("div"));
          part.innerHTML = markup("old");
          part.querySelector("input").click();
          const visited = [];
          const callbacks = { afterNodeMorphed: (node) => visited.push(node.nodeName) };
          Idiomorph.morph(part, markup("new"), { morphStyle: "innerHTML", callbacks });
          return [visited, part.querySelector("input").checked];
        }"""
    )
    assert ("B" in visited, "I" in visited, checked) == (False, True, False)


def test_an_answer_that_is_overtaken_does_not_bring_back_an_older_board(remote, device):
    table = remote.table("blackrock-city", 2)
    tab, held = device.sit(table, 0), []
    tab.page.route("**/live?*", lambda route: held.append((route, route.fetch())))
    tab.page.evaluate("htmx.trigger(document.body, 'changed')")
    wait_until(lambda: tab.page.evaluate("1") and held)
    older = tab.seq
    tab.press(tab.button("Pass"))
    tab.wait_for_seq(older + 1)
    seq = tab.seq
    with tab.page.expect_request("**/live?*"):
        held[0][0].fulfill(response=held[0][1])
    assert tab.seq == seq
    tab.page.unroute_all(behavior="ignoreErrors")


def test_a_socket_that_goes_silent_is_noticed_and_no_log_line_is_doubled(remote, device):
    table, relayed = remote.table("blackrock-city", 2), [True]

    def relay(route):
        route.connect_to_server().on_message(lambda message: relayed[0] and route.send(message))

    device.context.route_web_socket("**/socket*", relay)
    device.context.clock.install()
    tab = device.sit(table, 1)
    relayed[0] = False
    seq = table.move(0, POSTPONE)["seq"]
    device.context.clock.fast_forward(11_000)
    expect(tab.page.locator("body")).to_have_attribute("data-connected", "false")
    tab.wait_for_seq(seq)
    relayed[0] = True
    tab.wait_live()
    tab.wait_for_seq(table.move(1, PASS)["seq"])
    expect(tab.page.locator("#log-lines li")).to_have_count(4)
    device.forgive("WebSocket")


def test_tabs_say_that_the_server_is_gone_and_catch_up_when_it_is_back(start_server, new_device):
    server = start_server()
    device = new_device(url=server.url)
    table = Api(server.url).table("blackrock-city", 2)
    tab = device.sit(table, 1)
    server.stop()
    expect(tab.page.locator("#offline")).to_be_visible()
    table.api = Api(server.start().url)
    tab.wait_for_seq(table.move(0, POSTPONE)["seq"])
    expect(tab.page.locator("#offline")).to_be_hidden()
    tab.page.close()
    for words in ("ERR_", "WebSocket", "htmx:"):
        device.forgive(words)


def test_undo_takes_the_action_back_and_the_log_keeps_both(remote, device):
    table = remote.table("mare-balticum", 3)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    before, tab = table.view(0), device.sit(table, 0)
    table.move(0, next(move for move in before["legal"] if move["type"] == "sail"))
    tab.press(tab.page.get_by_role("button", name="Undo"))
    expect(tab.page.locator("#log-lines li").first).to_contain_text("Ann takes back an action.")
    expect(tab.page.locator("#log-lines li s")).to_have_count(1)
    assert table.view(0)["state"] == before["state"]
    tab.press(tab.button("Hide hints"))
    expect(tab.page.locator("#hint")).to_have_count(0)


def test_a_page_on_another_origin_can_neither_move_nor_open_a_socket(remote, device, server):
    table = remote.table("blackrock-city", 2)
    tab = device.sit(table, 0)
    seq = tab.seq
    # Another port of the same host is the same site, so the browser does send the cookie.
    with another_site() as address:
        tab.page.goto(address)
        outcome = tab.page.evaluate(
            """async ([table, prompt]) => {
              const body = new URLSearchParams({ move: '{"type":"pass"}', prompt });
              const blind = { method: "POST", body, mode: "no-cors", credentials: "include" };
              await fetch(`${table}/moves?seat=0`, blind);
              const socket = new WebSocket(`${table.replace("http", "ws")}/socket?seat=0`);
              return new Promise((tell) => { socket.onopen = socket.onerror = ({ type }) => tell(type); });
            }""",
            [server.url + table.path, table.view(0)["prompt"]],
        )
    assert (outcome, table.view()["seq"]) == ("error", seq)
    device.forgive("403")
    device.forgive(address)


@pytest.mark.parametrize(("game", "seats"), [("mare-balticum", 5), ("blackrock-city", 4)])
def test_a_first_load_is_under_250_kb_as_sent(remote, device, game, seats):
    table = remote.table(game, seats)
    table.play(until=lambda view: view["state"]["round"] == 4)
    sent = device.sit(table, 0).page.evaluate(
        "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"
    )
    assert 30_000 < sent < 250_000


def test_a_second_load_asks_for_no_static_file(remote, device):
    table = remote.table("blackrock-city", 2)
    device.sit(table, 0)
    loaded = device.sit(table, 0).page.evaluate(
        "performance.getEntriesByType('resource').map((entry) => [entry.name, entry.transferSize])"
    )
    sizes = {address: size for address, size in loaded if address.endswith((".js", ".css"))}
    assert len(sizes) > 20
    assert [address for address, size in sizes.items() if size] == []
