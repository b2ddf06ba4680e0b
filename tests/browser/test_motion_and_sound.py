"""Steps play out on the board, the end is a reveal, and both can be heard."""

import random

import pytest
from playwright.sync_api import expect

from tests.browser.test_live import MARKUP, acting
from tests.support.disputes import HOURGLASS, bid, pass_to_the_end
from tests.support.games import random_move
from tests.support.servers import wait_until

# CSS has animations of its own, such as the beckoning of a space.
PLAYING = "document.getAnimations().filter((one) => one.constructor === Animation)"
NOTE_STEPS = f"""() => {{
  window.steps = [];
  document.addEventListener("drawn", () => {{
    const position = document.getElementById("position");
    const [, seq, cues] = JSON.parse(position.dataset.cues);
    const named = cues.flat(2).filter((word) => typeof word === "string");
    const places = named.filter((word) => /^[#[]/.test(word));
    const sprites = named.filter((word) => /^(mb|bc)-/.test(word));
    const missing = [
      ...places.filter((place) => !position.querySelector(place)),
      ...sprites.filter((id) => !document.getElementById(id)),
    ];
    const moves = {PLAYING}.length > 0;
    const frames = document.getAnimations().filter((one) => one.effect.target?.closest("svg, .ghost"))
      .flatMap((one) => one.effect.getKeyframes()).flatMap(Object.keys);
    const step = {{ seq, shown: position.dataset.seq, missing, moves, frames }};
    if (seq > (steps.at(-1)?.seq ?? 0)) steps.push(step);
  }});
}}"""
LISTEN = """
window.tones = [];
window.buzzes = [];
navigator.vibrate = (pattern) => buzzes.push(pattern);
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...when) {
  tones.push(this.frequency.value);
  start.apply(this, when);
};
"""
YOUR_TURN, TICK = 659, 1180


@pytest.fixture
def lively(new_device):
    device = new_device(reduced_motion="no-preference")
    device.context.add_init_script(LISTEN)
    return device


def heard(tab, pitch):
    return tab.page.evaluate("tones").count(pitch)


@pytest.mark.parametrize(("game", "moves"), [("mare-balticum", 27), ("blackrock-city", 9)])
def test_each_step_plays_out_and_leaves_the_page_as_a_fresh_one(remote, lively, game, moves):
    table, dice = remote.table(game, 3), random.Random(0)
    tab = lively.sit(table, 0)
    tab.page.evaluate(NOTE_STEPS)
    for number in range(moves):
        if not (awaited := table.view()["waiting_for"]):
            break
        tab.wait_for_seq(table.move(awaited[0], random_move(table.view(awaited[0])["legal"], dice))["seq"])
        if number % 3 == 1:
            tab.page.locator(".game-board").dispatch_event("pointerdown")
            assert tab.page.evaluate(f"[{PLAYING}.length, document.querySelector('.ghosts')]") == [0, None]
    steps = tab.page.evaluate("steps")
    assert [step for step in steps if step["missing"] or int(step["shown"]) != step["seq"]] == []
    assert sum(step["moves"] for step in steps) > len(steps) / 2
    # Anything else has the board drawn again for each frame.
    animated = {name for step in steps for name in step["frames"]}
    assert animated - {"offset", "computedOffset", "easing", "composite"} == {"transform", "opacity"}
    expect(tab.page.locator(".ghosts")).to_have_count(0)
    fresh = lively.sit(table, 0)
    wait_until(lambda: tab.page.evaluate(MARKUP) == fresh.page.evaluate(MARKUP))


def test_a_ride_that_is_not_over_when_the_next_comes_goes_on_from_where_it_is(remote, lively):
    table = remote.table("blackrock-city", 3)
    tab = lively.sit(table, 2)
    where = "() => ['a', 'b', 'e', 'f'].map((term) => Math.round(sheriff().getCTM()[term] * 10) + 0)"
    tab.page.evaluate(f"""() => {{
      window.sheriff = () => document.querySelector("#b-sheriff use");
      document.addEventListener("drawn", () => {PLAYING}.forEach((one) => one.pause()));
    }}""")
    start = tab.page.evaluate(where)
    for seat in (0, 1):
        tab.wait_for_seq(table.move(seat, bid(seat + 1))["seq"])
    assert tab.page.evaluate(where) == start
    tab.page.evaluate(f"{PLAYING}.forEach((one) => one.finish())")
    assert start != tab.page.evaluate(where)


def test_nothing_moves_for_someone_who_is_behind_or_wants_it_still(remote, device, lively):
    table = remote.table("blackrock-city", 3)
    lively.context.route_web_socket("**/socket*", lambda socket: socket.close())
    behind, still = lively.open(table.path), device.sit(table, 2)
    for tab in (still, behind):
        tab.page.evaluate(NOTE_STEPS)
    lively.context.set_offline(True)
    table.move(0, bid(1))
    seq = table.move(1, bid(2))["seq"]
    lively.context.set_offline(False)
    for tab in (still, behind):
        tab.wait_for_seq(seq)
        assert {step["moves"] for step in tab.page.evaluate("steps")} == {False}
    lively.forgive("ERR_INTERNET_DISCONNECTED")
    lively.forgive("htmx:")


def test_the_replay_plays_a_step_in_the_same_way(remote, lively):
    table = remote.table("blackrock-city", 2)
    before, after = table.view()["seq"], table.move(0, bid(3))["seq"]
    tab = lively.open(f"{table.path}/replay?at={before}").wait_live()
    tab.page.evaluate(NOTE_STEPS)
    tab.page.keyboard.press("ArrowRight")
    (step,) = wait_until(lambda: [step for step in tab.page.evaluate("steps") if step["seq"] == after])
    assert (step["moves"], step["missing"]) == (True, [])


def test_the_end_is_revealed_once_over_the_whole_page(remote, lively):
    table = remote.table("blackrock-city", 2)
    table.move(0, bid(1))
    tab = lively.sit(table, 0)
    tab.page.clock.install()
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    pass_to_the_end(table)
    reveal, result = tab.page.locator("dialog.reveal"), table.view()["result"]
    expect(reveal.locator(".reveal-score")).to_have_text(["0", "0"])
    assert reveal.bounding_box() == {"x": 0, "y": 0, **tab.page.viewport_size}
    assert "win" not in tab.page.title() + reveal.locator("h2").inner_text()
    while "decided" not in reveal.get_attribute("class"):
        tab.page.clock.run_for(1000)
    expect(reveal.locator(".reveal-score")).to_have_text([*map(str, result["scores"])])
    expect(reveal.locator("h2")).to_have_text(tab.page.locator("#ask").inner_text())
    tab.page.clock.run_for(4000)
    expect(reveal).to_have_count(0)
    tab.page.reload()
    expect(tab.page.locator("#result")).to_be_visible()
    expect(reveal).to_have_count(0)


def test_a_player_who_comes_back_gets_the_reveal_and_one_tap_skips_it(remote, lively):
    table, held = remote.table("blackrock-city", 2), []
    pass_to_the_end(table)
    tab = lively.open(table.path)
    expect(tab.page.locator("#result")).to_be_visible()
    tab.page.goto("about:blank")
    lively.hold(table, table.tokens[0])
    tab.page.route("**/reveal.js", lambda route: held.append(route))
    tab.page.goto(f"{lively.url}{table.path}?seat=0", wait_until="commit")
    tab.page.locator("#result").wait_for(state="attached")
    expect(tab.page.locator("#result")).to_be_hidden()
    wait_until(lambda: tab.page.title() and held)[0].continue_()
    expect(tab.page.locator("dialog.reveal")).to_be_visible()
    tab.check_accessibility()
    tab.page.mouse.click(20, 20)
    expect(tab.page.locator("dialog.reveal")).to_have_count(0)
    expect(tab.page.locator("#ask")).to_be_focused()


def test_sound_is_on_after_a_tap_comes_from_one_tab_and_stays_muted(remote, lively):
    table = remote.table("blackrock-city", 2, hourglass_seconds=3)
    tabs = first, second = lively.sit(table, 1), lively.sit(table, 1)
    for tab in tabs:
        tab.press(tab.page.locator("#log-title"))
    table.move(0, bid(1))
    wait_until(lambda: heard(second, YOUR_TURN))
    table.move(0, HOURGLASS)
    wait_until(lambda: heard(second, TICK))
    assert (first.page.evaluate("tones"), second.page.evaluate("buzzes")[:3]) == ([], [[90], [60] * 3, [40]])

    second.press(second.button("Mute"))
    expect(first.button("Mute")).to_have_attribute("aria-pressed", "true")
    second.page.reload()
    second.wait_live().press(second.page.locator("#log-title"))
    table.move(1, bid(2))
    second.wait_for_seq(table.move(table.view()["waiting_for"][0], bid(1))["seq"])
    expect(second.button("Mute")).to_have_attribute("aria-pressed", "true")
    assert second.page.evaluate("[tones, buzzes]") == [[], []]


@pytest.mark.parametrize("is_cut_off", [True, False])
def test_nothing_is_said_of_a_lost_answer_once_the_socket_has_brought_the_move(remote, device, is_cut_off):
    def lose_the_answer(route):
        route.fetch()
        if is_cut_off:
            route.abort()

    table = acting(remote)
    tab = device.sit(table, 0)
    tab.page.route("**/moves*", lose_the_answer)
    seq = tab.seq
    tab.press(tab.button("End turn"))
    tab.wait_for_seq(seq + 1)
    expect(tab.page.locator("#mover.htmx-request")).to_have_count(0, timeout=8000)
    expect(tab.page.locator("#notice")).to_be_empty()
    for noise in ("ERR_FAILED", "htmx:"):
        device.forgive(noise)
