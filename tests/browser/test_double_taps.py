"""No double tap does a thing twice, or does a second thing."""

import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.support.disputes import bid, dispute, pass_to_the_end

TEMPLATES = Path(__file__).parents[2] / "templates"

# Each control in turn is brought into sight, pressed once by the pointer and twice by keyboard. No answer
# comes meanwhile, and nothing reaches the server. Gives the number of requests that each one made.
PRESS_EACH = """async () => {
  const sent = [];
  XMLHttpRequest.prototype.send = function () { if (this.isPost) sent.push(this); };
  const open = XMLHttpRequest.prototype.open;
  XMLHttpRequest.prototype.open = function (verb, ...rest) {
    this.isPost = verb === "POST";
    open.call(this, verb, ...rest);
  };
  window.confirm = () => true;
  const counts = {};
  for (const sender of document.querySelectorAll("[hx-post]:not([hx-trigger], [hidden])")) {
    const control = sender.matches("form") ? sender.querySelector("button:not([type=button])") : sender;
    for (let part = control; part; part = part.parentElement) if (part.matches("details")) part.open = true;
    if (!control?.checkVisibility() || control.disabled) continue;
    control.scrollIntoView({ block: "center", behavior: "instant" });
    const { x, y, width, height } = control.getBoundingClientRect();
    const at = { clientX: x + width / 2, clientY: y + height / 2, bubbles: true, cancelable: true };
    const before = sent.length;
    for (const field of sender.querySelectorAll("[required]")) field.required = false;
    control.dispatchEvent(new MouseEvent("click", { ...at, detail: 1 }));
    await new Promise((done) => setTimeout(done));
    const isGuarded = document.elementFromPoint(at.clientX, at.clientY).matches(".tap-guard");
    control.click();
    control.click();
    for (const request of sent.slice(before)) request.onerror(), request.dispatchEvent(new Event("loadend"));
    counts[sender.outerHTML.slice(0, 150)] = isGuarded ? sent.length - before : "not guarded";
  }
  return counts;
}"""


def tap_twice(tab, control, pause_ms):
    box = control.bounding_box()
    for _ in range(2):
        tab.page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        tab.page.wait_for_timeout(pause_ms)


@pytest.fixture
def lobby(remote, device):
    table = remote.open_table("mare-balticum", 5)
    for name in ("Ann", "Bo", "Cy"):
        table.sit(name)
    device.hold(table, table.host_token)
    return table


def test_every_form_on_every_kind_of_page_is_sent_once(remote, device, lobby):
    running, ended = remote.table("blackrock-city", 2), remote.table("blackrock-city", 2)
    case = dispute(running, 1, running.move(0, bid(1))["seq"])
    pass_to_the_end(ended)
    for table in (running, ended):
        device.hold(table, table.host_token)
        device.hold(table, table.tokens[0])
    evening = device.context.request.post(
        f"{device.url}/new/blackrock-city/tournament", form={"seats": 3, "name": "Friday"}
    )
    pages = ["/", "/new/mare-balticum", "/continue", "/tour", evening.url, lobby.path]
    pages += [
        table.path + page for table in (running, ended) for page in ("?seat=0", "/replay?seat=0", "/audit")
    ]
    tab, counts = device.open(), {}
    for page in [*pages, f"{running.path}/disputes/{case['id']}?seat=0"]:
        assert tab.page.goto(page if "://" in page else device.url + page).ok, page
        counts |= tab.page.evaluate(PRESS_EACH)
    device.forgive("htmx:")
    assert {control: count for control, count in counts.items() if count != 1} == {}
    assert len(counts) > 30


def test_no_form_goes_round_the_guard():
    """It sees what htmx sends, and a download guards itself."""
    forms = (tag for file in TEMPLATES.rglob("*.html") for tag in re.findall("<form[^>]*>", file.read_text()))
    posted = [tag for tag in forms if 'method="post"' in tag]
    assert posted
    assert [tag for tag in posted if "hx-post" not in tag and "data-download" not in tag] == []


def test_one_seat_is_freed_and_one_bot_sits_down(device, lobby):
    tab = device.open(lobby.path).wait_live()
    tap_twice(tab, tab.page.get_by_role("button", name="Free the seat").first, 200)
    expect(tab.page.locator(".tap-guard")).to_have_count(0)
    expect(tab.page.locator(".player-card.free")).to_have_count(3)
    tap_twice(tab, tab.page.locator("#add-easy-bot"), 0)
    expect(tab.page.locator(".tap-guard")).to_have_count(0)
    expect(tab.page.locator(".player-card.free")).to_have_count(2)


def test_the_guard_waits_for_a_slow_answer(device, lobby):
    tab, held = device.open(lobby.path).wait_live(), []
    tab.page.route("**/free*", lambda route: held.append(route))
    tap_twice(tab, tab.page.get_by_role("button", name="Free the seat").first, 600)
    expect(tab.page.locator(".tap-guard")).to_have_count(1)
    (request,) = held
    request.continue_()
    expect(tab.page.locator(".tap-guard")).to_have_count(0)


def test_the_guard_goes_into_a_dialog_and_on_to_the_next_page(device, remote):
    tab = device.sit(remote.table("blackrock-city", 2), 0)
    tab.page.clock.pause_at(tab.page.evaluate("Date.now()") / 1000 + 1)
    tab.press(tab.page.locator("#table-menu summary"))
    tab.press(tab.page.locator("#leave"))
    expect(tab.page.locator("dialog > .tap-guard")).to_be_visible()
    tab.page.clock.run_for(600)
    tab.press(tab.page.locator("form[method=dialog] button"))
    tab.page.clock.run_for(1)
    expect(tab.page.locator("body > .tap-guard")).to_be_visible()
    tab.press(tab.link("Library"))
    expect(tab.page).to_have_title(re.compile("Library"))
    expect(tab.page.locator("body > .tap-guard")).to_be_visible()
