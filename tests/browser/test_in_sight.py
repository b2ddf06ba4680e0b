"""What a player needs is on the screen without scrolling."""

import pytest
from playwright.sync_api import expect


def acting(remote):
    table = remote.table("mare-balticum", 3)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    return table


@pytest.mark.parametrize(("width", "height"), [(1366, 650), (1280, 800), (360, 740)])
def test_the_chart_the_helm_and_the_hint_fit_the_window(remote, new_device, width, height):
    tab = new_device(viewport={"width": width, "height": height}).sit(acting(remote), 0)
    for part in ("#status", ".mb-chart", ".mb-controls", "#hint"):
        expect(tab.page.locator(part)).to_be_in_viewport(ratio=0.99)


def test_a_phone_shows_the_last_move_and_a_new_chat_line(remote, new_device):
    table = remote.table("blackrock-city", 2)
    ann, bo = new_device().sit(table, 0), new_device(by="touch").sit(table, 1)
    table.move(0, {"type": "pass"})
    expect(bo.page.locator("#latest")).to_have_text("Ann passes.")
    expect(bo.page.locator("#latest")).to_be_in_viewport()

    bo.page.clock.install()
    bo.page.clock.pause_at(bo.page.evaluate("Date.now()") / 1000 + 5)  # The bubble's time must not run out.
    ann.page.get_by_label("Say something").fill("<b>Your go</b>")
    ann.press(ann.button("Send"))
    expect(bo.page.locator("#overheard")).to_have_text("Ann: <b>Your go</b>")
    bo.press(bo.page.locator("#overheard"))
    expect(bo.page.locator("#chat-lines")).to_be_in_viewport()
    expect(bo.page.locator("#overheard")).to_be_hidden()
    expect(ann.page.locator("#overheard")).to_be_hidden()
