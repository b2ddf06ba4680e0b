"""No double tap does a thing twice, or does a second thing."""

import re

import pytest
from playwright.sync_api import expect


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
