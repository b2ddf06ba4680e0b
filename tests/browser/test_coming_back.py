"""People who leave a table, lose their seat or return to it, as their browsers show it."""

import pytest
from playwright.sync_api import expect

from service.settings import Settings
from service.store import keys
from tests.browser.blackrock_city_clicks import make_move
from tests.support.api import Api, Table
from tests.support.seating import MINUTE
from viewer.app import create_app

PASS = {"type": "pass"}


@pytest.fixture(scope="module")
def earlier(server):
    """The API of the server's store as it was six minutes ago."""
    app = create_app(Settings(redis_url=server.redis_url, rate_limits=False))
    clock = app.extensions["timeglas"].clock
    app.extensions["timeglas"].redis.delete(keys.OUTAGES)  # Or the time before its start would not count.
    clock.now = lambda now=clock.now: now() - 6 * MINUTE
    return Api(app=app)


def test_the_others_let_a_bot_mind_a_seat_until_its_player_is_back(earlier, remote, new_device):
    old = earlier.table("blackrock-city", 3, hourglass_seconds=None, bot_pause_ms=0)
    table = Table(remote, old.id, old.host_token, old.tokens)
    bo, cy = new_device().sit(table, 1), new_device("touch").sit(table, 2)
    expect(bo.page.locator("[id^=away]")).to_contain_text("Ann seems to be away.")
    cy.check_fit()
    cy.press(cy.button("Let a bot play"))
    expect(bo.page.locator("#log-lines")).to_contain_text("Cy agreed to let a bot play for Ann.")
    expect(bo.page.locator("#status.my-turn")).to_be_visible()

    ann = new_device("touch").sit(table, 0)
    ann.press(ann.button("Take the seat back"))
    expect(ann.page.locator("#stand-in")).to_have_count(0)
    assert table.view()["bots"] == [None] * 3


def test_a_returning_player_reads_and_watches_what_they_missed(earlier, new_device):
    table = earlier.table("blackrock-city", 3, hourglass_seconds=None, turn_seconds=259_200)
    table.move(0, {"type": "postpone"})
    table.move(1, PASS)
    table.move(2, next(move for move in table.view(2)["legal"] if move["type"] == "bid"))
    phone = new_device("touch")
    phone.hold(table, table.tokens[0])
    tab = phone.open("/")
    entry = tab.page.locator("main a").first
    expect(entry).to_contain_text("Waiting for you 2 days left")
    tab.press(entry)
    expect(tab.page.locator("#since li")).to_contain_text(["Bo passes", "Cy bids"])
    tab.check_fit()
    tab.press(tab.page.get_by_role("button", name="Watch it"))
    expect(tab.page.locator("#since-said")).to_contain_text("Cy bids")
    tab.check_accessibility()
    tab.press(tab.page.locator("#since-back"))
    expect(tab.page.locator("#since-said")).to_contain_text("Bo passes")
    tab.page.keyboard.press("Escape")
    make_move(tab, next(move for move in table.view(0)["legal"] if move["type"] == "bid"))
    expect(tab.page.locator("#since")).to_have_count(0)


def test_a_guest_who_clears_their_data_is_no_longer_connected_and_gets_back_in(remote, new_device):
    table, laptop, phone = remote.table("blackrock-city", 3), new_device(), new_device("touch")
    ann, bo = laptop.sit(table, 0), phone.sit(table, 1)
    for presence, offers in ((".presence.here", 0), (".presence:not(.here)", 1)):
        ann.page.locator(f"[data-player-card='1'] ~ {presence}").wait_for(state="attached")
        ann.press(ann.page.locator("[data-player-card='1']"))
        expect(ann.page.locator("#card-1")).to_be_visible()
        expect(ann.page.locator("[id^=stand-in]")).to_have_count(offers)
        ann.page.keyboard.press("Escape")
        if not offers:
            phone.context.clear_cookies()
    bo.press(bo.button("Get back in"))
    bo.press(bo.button("That is me: Bo"))
    ann.press(ann.button("Let them in"))
    expect(bo.page.locator("[id^=request-]")).to_contain_text("Unless someone says no")
    (request,) = remote.get(f"{table.path}/seat-requests").json()["requests"]
    remote.post(f"{table.path}/seat-requests/{request['id']}/agreement", token=table.tokens[2])
    bo.press(bo.link("Continue as Bo"))
    expect(bo.page).to_have_title("Bo · Blackrock City · Timeglas")


def test_a_good_link_opens_in_a_tab_that_shows_a_replaced_one(remote, device):
    table = remote.table("blackrock-city", 2)
    tab = device.open(f"{table.path}/claim#{'x' * 32}")
    tab.press(tab.button("Continue on this device"))
    expect(tab.page.locator("#notice")).to_contain_text("no longer works")
    device.forgive("status of 403")
    tab.page.goto(f"{device.url}{table.path}/claim#{table.tokens[1]}.")
    expect(tab.page.locator("#notice")).to_be_empty()
    tab.press(tab.button("Continue on this device"))
    tab.page.wait_for_url("**?seat=1")
