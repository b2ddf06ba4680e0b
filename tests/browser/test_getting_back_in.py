"""An organiser who plays, and a player, lose their data in mid-evening. It ends from the screens alone."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.test_tournament import check, get_ready, joined, play
from tests.support.api import Api
from tests.support.tournaments import Night

NAMES = ("Olga", "Ann", "Bo", "Cy")


@pytest.fixture
def server(start_server, tmp_path):
    """A real one, whose wait is three seconds."""
    (tmp_path / "sitecustomize.py").write_text("import events.people.draft as d; d.SHORT_WAIT_MS = 3000")
    return start_server(env={"PYTHONPATH": f"{tmp_path}:."})


def asks(tab, address, name):
    """On a browser that has lost everything. Gives the number that it is shown."""
    tab.forget_cookies()
    tab.page.goto(address)
    tab.press(tab.button("Get back in"))
    check(tab)
    tab.press(tab.button(f"That is me: {name}"))
    card = tab.page.locator("[id^=request-]")
    expect(card).to_contain_text("Tell the others your number")
    check(tab)
    return re.search(r"number: (\d{4})", card.inner_text())[1]


def lets_in(tab, number):
    expect(tab.page.locator("[id^=request-]")).to_contain_text(f"the number {number}")
    check(tab)
    tab.press(tab.button("Let them in"))


def goes_to_their_table(tab, link):
    if tab.page.url != link:
        tab.page.goto(link)
    tab.press(tab.page.get_by_role("link", name="Go to table"))


def test_the_evening_goes_on(new_device, server):
    olga = new_device().open("/new/blackrock-city/tournament")
    olga.page.on("dialog", lambda question: question.accept())
    olga.page.get_by_label("The tournament’s name").fill("Thursday")
    olga.press(olga.page.get_by_label("2", exact=True))
    olga.press(olga.button("Open the tournament"))
    link = olga.page.get_by_label("Link to this tournament").input_value()
    expect(olga.button("Show my private link")).to_be_visible()
    olga.press(olga.page.get_by_text("I am playing too"))
    olga.page.get_by_label("Your name").fill("Olga")
    olga.press(olga.button("Join"))
    tabs = {"Olga": olga} | {name: joined(new_device("touch"), link, name) for name in NAMES[1:]}
    night = Night(Api(server.url), link.rpartition("/")[2])

    def seat_a_round():
        expect(olga.page.locator("#controls")).to_contain_text("4 players")
        olga.press(olga.button("Seat the next round"))
        goes_to_their_table(olga, link)
        get_ready(tabs, NAMES)
        return sorted(
            ((table, table.view()["names"]) for table in night.tables()), key=lambda t: "Olga" in t[1]
        )

    (other, (lost, rival)), (own, names) = seat_a_round()
    lets_in(tabs[rival], asks(tabs[lost], server.url + other.path, lost))
    goes_to_their_table(tabs[lost], link)

    number = asks(olga, link, "Olga")
    for name in {*NAMES[1:]} - {lost}:
        lets_in(tabs[name], number)
    expect(olga.page.locator("#controls")).to_be_attached()
    goes_to_their_table(olga, link)
    play(other, tabs, [lost, rival])
    play(own, tabs, names)
    expect(tabs[rival].page.locator(".log")).to_contain_text(f"{rival} let another device in as {lost}.")

    olga.page.goto(link)
    for table, names in seat_a_round():
        play(table, tabs, names)
    olga.page.goto(link)
    olga.press(olga.button("End the tournament"))
    expect(olga.page.locator("#stage")).to_have_text("The tournament has ended")
    assert [row["games"] for row in night.view()["standings"]] == [2] * 4
