"""The pages before and after a game, on every family's screen and with large text; and asking for a move."""

import pytest
from playwright.sync_api import expect

from service.settings import Settings
from tests.support.api import ok
from tests.support.fit import SMALL_PHONE, check_screens, large_text, misfits, resize
from viewer.app import create_app

LONG_NAME = "Marie-Louise Østergaard"
SMALLEST_FIELD = """() => Math.min(16, ...[...document.querySelectorAll('input, select, textarea')]
  .map((field) => Number.parseFloat(getComputedStyle(field).fontSize)))"""


def fits(page):
    check_screens(page)
    assert page.evaluate(SMALLEST_FIELD) == 16
    resize(page, SMALL_PHONE)
    assert page.locator(".masthead").bounding_box()["height"] <= 40
    with large_text(page):
        assert misfits(page) == []


@pytest.mark.parametrize(("language", "theme"), [("en", "light"), ("da", "dark")])
def test_the_pages_round_a_game_fit(remote, new_device, redis_url, language, theme):
    device = new_device(locale=language, color_scheme=theme)
    table = remote.open_table("blackrock-city", 4, hourglass_seconds=None)
    table.sit("Ann"), table.sit(LONG_NAME)
    device.hold(table, table.host_token)
    tab = device.sit(table, 0)
    page = tab.page
    fits(page)
    for menu, item in (("#settings", None), ("#table-menu", "#table-settings")):
        tab.press(page.locator(f"{menu} > summary"))
        fits(page)
        if item:
            tab.press(page.locator(item))
            page.locator("dialog[open]").wait_for()
            fits(page)
        page.keyboard.press("Escape")

    table.sit("Cy"), table.sit("Dea")
    page.locator("#status").wait_for()
    tab.press(page.locator("#table-menu > summary"))
    tab.press(page.locator("#players"))
    page.locator("#card-3").wait_for()
    fits(page)
    tab.check_accessibility()
    page.keyboard.press("Escape")

    table.move(0, table.view(0)["legal"][0])
    table.play(choose=lambda legal, dice: {"type": "pass"})
    page.locator("#why").wait_for()
    check_screens(page, within="#result", in_view=["#ask", "#why", ".podium", "#after-the-game .primary"])
    with large_text(page):
        check_screens(page, [SMALL_PHONE], within="#result")
    assert page.locator(".podium .player-name").count() == 0  # Only those may be shortened.

    closed = create_app(Settings(redis_url=redis_url, passphrase="herring")).test_client()
    entrance = closed.get("/", headers={"Accept-Language": language}).text
    assert 'name="passphrase"' in entrance
    page.route("**/closed", lambda route: route.fulfill(body=entrance, content_type="text/html"))
    for path in ("/", "/new/blackrock-city", "/record", "/nowhere", "/closed"):
        page.goto(device.url + path)
        page.evaluate("for (const part of document.querySelectorAll('main details')) part.open = true")
        fits(page)
    device.forgive("404")


def test_a_host_allows_suggestions_and_a_player_plays_one_by_touch(remote, new_device):
    table = remote.table("mare-balticum", 3)
    phone = new_device("touch")
    phone.hold(table, table.host_token)
    tab = phone.sit(table, 0)
    page = tab.page
    expect(page.locator("#suggest")).to_have_count(0)
    tab.press(page.locator("#table-menu > summary"))
    tab.press(tab.button("Table settings"))
    tab.press(page.get_by_label("Allow suggestions"))
    tab.press(tab.button("Close"))

    tab.press(tab.button("Suggest a move"))
    said = page.locator("#suggestion p").text_content()
    expect(page.locator("#announcer")).to_contain_text(said)
    page.reload()
    expect(page.locator("#suggestion p")).to_have_text(said)
    expect(page.locator("#b-chart .mark")).to_have_count(1)
    check_screens(page, in_view=["#suggestion"])
    tab.check_accessibility()
    suggested = ok(
        remote.post(f"{table.path}/suggestions", {"prompt": table.view(0)["prompt"]}, table.tokens[0])
    )

    tab.wait_live().press(tab.button("Play it"))
    expect(page.locator("#suggestion, .mark")).to_have_count(0)
    assert [event["data"]["move"] for event in table.events() if "move" in event["data"]] == [
        suggested["move"]
    ]
