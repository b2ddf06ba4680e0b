"""Tapping a thing on the board says what it does, and labels can be read."""

from playwright.sync_api import expect

from tests.browser import phases
from tests.support.fit import LAPTOP, PHONE, misfits, resize

COLLIDING = """(selector) => {
  const labels = [...document.querySelectorAll(selector)].filter((label) => label.checkVisibility());
  const meet = (a, b) => a.left < b.right && b.left < a.right && Math.abs(a.top - b.top) < a.height / 2;
  return labels.flatMap((one, at) => labels.slice(at + 1)
    .filter((other) => meet(one.getBoundingClientRect(), other.getBoundingClientRect()))
    .map((other) => `${one.textContent} ${other.textContent}`));
}"""


def acting(server, device):
    table = phases.dealt(server, "mare-balticum", 3)
    tab = device.sit(table, 0)
    resize(tab.page, PHONE)
    return table, tab, phases.play_until(table, tab, lambda own: own["state"]["phase"] == "actions")


def test_a_tap_explains_with_no_request_and_a_move_goes_on(server, new_device):
    table, tab, own = acting(server, new_device("touch"))
    page, said, asked = tab.page, tab.page.locator("#explanation-text"), []
    sailing = next(move for move in own["legal"] if move["type"] == "sail")
    tab.press(page.locator(f"[data-hold='{sailing['from']}']"))
    page.on("request", lambda request: "/tables/" in request.url.split("?")[0] and asked.append(request.url))

    far = next(port for port in ("petersburg", "kobenhavn") if not page.locator(f"#b-space-{port}").count())
    tab.press(page.locator(f"#b-waters [data-spot={far}]"))
    first, second = own["state"]["demand"][far]
    expect(said).to_contain_text(f"buys {first} and {second}. Sail here to unload these fish")
    expect(page.locator("#hint")).to_be_hidden()
    tab.press(page.locator("#b-captain-0 .mb-cod"))
    expect(said).to_contain_text("The market for cod.")
    tab.press(page.locator("#b-captain-1-goods"))
    expect(said).to_contain_text("The hold is empty. The warehouse is empty. Tax not paid yet.")
    assert asked == []

    tab.press(page.locator(f"#b-space-{sailing['to']}"))
    tab.wait_for_seq(own["seq"] + 1)
    assert sailing["to"] in table.view()["state"]["captains"][0]["cutters"]
    expect(said).to_be_hidden()

    phases.play_until(table, tab, lambda own: own["state"]["phase"] == "company", phases.fishing)
    tab.press(page.locator("#b-token-2"))
    expect(page.locator("#b-token-2")).to_have_attribute("aria-pressed", "true")
    expect(said).to_contain_text("worth 2 points")


def test_the_keyboard_goes_through_every_town_and_keeps_its_picks(server, new_device):
    tab = new_device("keyboard", locale="da").sit(phases.dealt(server, "blackrock-city", 2), 0)
    page, heard = tab.page, []
    tab.press(page.locator("#b-healthy-0"))
    tab.press(page.locator("#explain"))
    while len(heard) == len({*heard}):
        page.keyboard.press("ArrowRight")
        heard.append(page.locator("#announcer > :last-child").text_content())
    towns = page.locator("#b-told-towns li").all_text_contents()
    assert len(towns) == 12
    assert all(any(words.startswith(town) for words in heard) for town in towns)
    assert any(words.startswith("Blackrock City") and "Mens sheriffen er her" in words for words in heard)
    page.keyboard.press("Escape")
    expect(page.locator("#explanation")).to_be_hidden()
    expect(page.locator("#b-healthy-0")).to_have_attribute("aria-pressed", "true")


def test_each_fish_button_has_its_letter_on_the_chart_and_no_labels_collide(server, new_device):
    table, tab, own = acting(server, new_device("touch", locale="da"))
    page = tab.page
    spaces = {move["space"] for move in own["legal"] if move["type"] == "fish"}
    letters = {page.locator(f"#b-reach-{space}").inner_text().strip(): space for space in spaces}
    assert len(letters) == len(spaces) > 1
    for letter, space in letters.items():
        expect(page.locator(f"#b-pin-{space} text")).to_be_visible()
        expect(page.locator(f"#b-pin-{space}")).to_have_text(letter)

    rival = new_device().sit(table, 1)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 5)  # The chat line's time must not run out.
    rival.page.locator("#chat-text").fill("Your go! " * 50)
    rival.press(rival.button("Send"))
    expect(page.locator("#overheard")).to_be_visible()
    assert misfits(page, in_view=["#overheard", "#status", ".mb-chart", ".mb-controls"]) == []

    page.set_viewport_size(dict(zip(("width", "height"), LAPTOP, strict=True)))
    expect(page.locator(".mb-name").first).to_be_visible()
    assert page.evaluate(COLLIDING, ".mb-name, .mb-port-name") == []
    widths = page.locator(".mb-name").evaluate_all("(names) => names.map((name) => name.getBBox().width)")
    assert max(widths) < 100, "A hex is 100 wide"
