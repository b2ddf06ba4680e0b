"""The replay keeps positions. What it shows from them is what the server would draw now."""

import re

from playwright.sync_api import expect

from tests.browser.studio_clicks import BALTIC, WEST, analysed, review, seq_of, shows, table_of
from tests.support.disputes import dispute, rule
from tests.support.library import annotate
from tests.support.network import network_to

SHOWN_AND_FRESH = """async ([query, ids]) => {
  const answer = await fetch(`?${query ?? new URLSearchParams(new FormData(document.forms.place))}`);
  const fresh = new DOMParser().parseFromString(await answer.text(), 'text/html');
  const plain = (node) => node.nodeType === Node.TEXT_NODE ? node.data.trim() || [] : [
    node.nodeName,
    ...[...node.attributes].flatMap(({ name, value }) => name === 'data-drawn' ? [] : name + value).sort(),
    ...[...node.childNodes].flatMap(plain),
  ];
  return [document, fresh].map((page) => ids.flatMap((id) => plain(page.getElementById(id))));
}"""
PARTS = ["position", "step", "notes", "panels", "standings", "events"]


def step_to(tab, number):
    here = int(tab.page.locator("#slider").input_value())
    for _ in range(abs(number - here)):
        tab.page.keyboard.press("ArrowRight" if number > here else "ArrowLeft")
    shows(tab, number)


def check_fresh(page, query=None, parts=PARTS):
    shown, fresh = page.evaluate(SHOWN_AND_FRESH, [query, parts])
    assert shown == fresh


def test_a_kept_position_needs_no_server_and_equals_a_fresh_page(server, device):
    table = table_of(server, BALTIC)
    device.hold(table, table.tokens[0])
    tab = review(device, table, BALTIC, 20)
    page, held = tab.page, []
    with page.expect_response(re.compile(rf"at={seq_of(BALTIC, 30)}&|then={seq_of(BALTIC, 30)}\b")) as ahead:
        step_to(tab, 21)
    ahead.value.finished()
    page.route(re.compile(r"replay\?at=\d+&seat=all"), lambda route: held.append(route))
    for number in (22, 23, 30, 24):
        step_to(tab, number)
        check_fresh(page)
    for route in held:
        route.continue_()
    page.unroute_all()

    def is_seen_a_step_away(part, words):
        """The change is to move 25, which is kept, and is made while move 24 is shown."""
        step_to(tab, 25)
        expect(page.locator(part)).to_contain_text(words)
        check_fresh(page)
        step_to(tab, 24)
        check_fresh(page)

    annotate(table, table.tokens[1], seq_of(BALTIC, 25), "A bold move")
    is_seen_a_step_away("#notes", "A bold move")
    case = dispute(table, 1, seq_of(BALTIC, 25))
    is_seen_a_step_away("#panels", "I clicked in time.")
    rule(table, case, "rejected")
    is_seen_a_step_away("#panels", re.compile("rejected", re.I))
    analysed(server, table, BALTIC, [])
    expect(page.locator("#ask-analysis")).to_have_count(0)
    step_to(tab, 25)
    check_fresh(page)

    page.get_by_label("Viewpoint").select_option("1")
    step_to(tab, 24)
    expect(page.locator("#position")).to_have_attribute("data-seat", "1")
    check_fresh(page)


def test_a_running_games_positions_are_asked_for_every_time(server, device):
    table = table_of(server, WEST.until(seq_of(WEST, 4)))
    device.hold(table, table.tokens[0])
    tab = review(device, table, WEST, 1)
    for number in (2, 3, 2, 3):
        with tab.page.expect_request(re.compile(rf"replay\?at={seq_of(WEST, number)}&seat=0$")):
            step_to(tab, number)


def test_a_distant_frame_counts_every_press_and_drops_what_has_changed(server, remote, new_device):
    table = table_of(server, WEST)
    path = re.search(r"/embed/[\w.-]+", remote.http.get(f"{remote.url}{table.path}/embed").text)[0]
    with network_to(server, delay=0.15) as network:
        page = new_device(url=network.url).open(path).page
        position = page.locator("#position")
        for _ in range(6):
            page.keyboard.press("ArrowRight")
        expect(position).to_have_attribute("data-number", "6")
        check_fresh(page, "move=6", ["position"])

        # Nothing tells a frame of this. It asks when it has not heard from the server for a while.
        annotate(table, table.tokens[0], seq_of(WEST, 5), "Written meanwhile")
        page.evaluate(
            "() => { const now = performance.now.bind(performance); performance.now = () => now() + 5000 }"
        )
        page.keyboard.press("ArrowLeft")
        expect(position).to_contain_text("Written meanwhile")
        check_fresh(page, "move=5", ["position"])
        page.close()
