"""The pages round the table, on a phone in the dark and on a desktop in the light."""

import pytest
from playwright.sync_api import expect

from events.games import GAMES


@pytest.fixture(params=["phone", "desktop"])
def device(request, new_device):
    if request.param == "phone":
        return new_device("touch", color_scheme="dark", locale="da-DK")
    return new_device(color_scheme="light")


def check(tab):
    tab.check_fit()
    tab.check_accessibility()


def test_pages_fit_and_are_accessible(remote, device):
    waiting = remote.open_table("mare-balticum", 5)
    waiting.sit("W" * 40)
    waiting.sit("Bo")
    device.hold(waiting, waiting.host_token)
    tab = device.sit(waiting, 0)
    check(tab)
    for menu in ("#settings", "#table-menu"):
        tab.press(tab.page.locator(f"{menu} > summary"))
        check(tab)
    tab.press(tab.page.locator("#table-actions button[hx-post*='/link']"))
    expect(tab.page.locator("dialog")).to_be_visible()
    check(tab)

    for path in ("/", waiting.path, "/new/blackrock-city", *(f"/rules/{game}" for game in GAMES), "/nowhere"):
        response = tab.page.goto(device.url + path)
        assert "default-src 'self'" in response.headers["content-security-policy"]
        check(tab)
    device.forgive("404")


def test_the_switches_change_language_and_theme(new_device):
    tab = new_device().open()
    tab.press(tab.page.get_by_text("Settings"))
    tab.press(tab.button("Dark"))
    expect(tab.page.locator("html")).to_have_attribute("data-theme", "dark")
    tab.press(tab.page.get_by_text("Settings"))
    tab.press(tab.button("Dansk"))
    expect(tab.page.locator("html")).to_have_attribute("lang", "da")
