"""What Chromium can show of other browsers: an old one's warning, and Safari's rule about sound."""

import pytest
from playwright.sync_api import expect

from tests.support.positions import bid

# Sound starts only during a tap or a key press, and a call to resume() at any other time waits for one.
AS_IN_SAFARI = """
  const isPressed = () => ["click", "keydown", "change"].includes(window.event?.type);
  window.heard = [];
  window.AudioContext = class extends AudioContext {
    isAllowed = false;
    waiting = [];
    resume() {
      window.audio = this;
      this.isAllowed ||= isPressed();
      return new Promise((go) => {
        this.waiting.push(go);
        if (this.isAllowed) for (const each of this.waiting.splice(0)) each();
      });
    }
  };
  OscillatorNode.prototype.stop = () => {};
  OscillatorNode.prototype.start = function () {
    if ([659, 880].includes(this.frequency.value)) heard.push(this.context.isAllowed);
  };"""


@pytest.mark.parametrize(
    ("known", "unknown", "locale", "words"),
    [
        ("::details-content", "::unheard-of", "en-GB", "Your browser is too old"),
        ("& #too-old", "% #too-old", "da-DK", "Din browser er for gammel"),
    ],
)
def test_a_browser_that_lacks_a_feature_is_warned_without_scripts(new_device, known, unknown, locale, words):
    def garble(route):
        route.fulfill(content_type="text/css", body=route.fetch().text().replace(known, unknown))

    tab = new_device("touch", locale=locale, java_script_enabled=False).open()
    warning = tab.page.locator("#too-old")
    expect(warning).to_have_css("display", "none")

    tab.page.route("**/too-old.css", garble)
    tab.page.goto(f"{tab.device.url}/library")
    expect(warning).to_be_in_viewport(ratio=1)
    expect(warning).to_contain_text(words)


def test_any_tap_lets_the_chime_ring_and_a_missed_one_is_not_rung_late(remote, new_device):
    table, phone = remote.table("blackrock-city", 2), new_device("touch")
    seat = 1 - table.view()["waiting_for"][0]
    phone.context.add_init_script(AS_IN_SAFARI)
    tab = phone.sit(table, seat)

    def play(who, move):
        tab.wait_for_seq(table.move(who, move)["seq"])

    tab.press(tab.page.locator("#ask"))
    play(1 - seat, bid(1))
    tab.page.wait_for_function("() => heard.length === 2")
    assert tab.page.evaluate("heard") == [True, True]

    # The phone is locked, and picked up a minute after its turn has come again.
    tab.page.evaluate("audio.isAllowed = false")
    for who in (seat, 1 - seat):
        while table.view()["waiting_for"] == [who]:
            play(who, next(move for move in table.view(who)["legal"] if move["type"] == "bid"))
    tab.page.wait_for_function("() => audio.waiting.length > 0")
    tab.page.evaluate("{ const now = performance.now(); performance.now = () => now + 60_000; }")
    tab.press(tab.page.locator("#ask"))
    assert tab.page.evaluate("[audio.isAllowed, heard]") == [True, [True, True]]
