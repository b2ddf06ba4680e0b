"""A game waits for its people: when they ask, and when they just leave."""

from playwright.sync_api import TimeoutError, expect

from tests.browser.blackrock_city_clicks import make_move
from tests.support.api import Api, ok
from tests.support.disputes import PASS, bid
from tests.support.servers import wait_until

TURN_SECONDS = 4


def test_one_asks_for_a_pause_the_other_joins_and_both_go_on(remote, new_device):
    table = remote.open_table("blackrock-city", 2, turn_seconds=180)
    ann, bo = new_device("touch").join(table.id, "Ann"), new_device().join(table.id, "Bo")
    ann.press(ann.page.locator("#table-menu summary"))
    ann.press(ann.button("Pause the game"))
    bo.press(bo.button("I need a pause too"))
    expect(ann.page.locator("#pause")).to_contain_text("Ann and Bo asked for a pause.")
    expect(ann.page.locator("#turn-clock, [data-move]:visible")).to_have_count(0)
    ann.check_fit()
    ann.check_accessibility()
    for tab in (ann, bo):
        tab.press(tab.button("Go on"))
    expect(ann.page.locator("#turn-clock")).to_be_visible()
    for tab in (ann, bo):
        make_move(tab, PASS)
    expect(ann.page.locator("#result")).to_be_visible()
    expect(ann.page.locator("#things-to-know, #pause")).to_have_count(0)


def test_a_timed_game_that_both_leave_is_waiting_after_a_restart_and_they_finish_it(start_server, new_device):
    server = start_server()
    table = Api(server.url).open_table("blackrock-city", 2, turn_seconds=TURN_SECONDS)
    devices = [new_device(url=server.url), new_device("touch", url=server.url)]
    for tab in [device.join(table.id, name) for device, name in zip(devices, ("Ann", "Bo"), strict=True)]:
        tab.page.close()
    wait_until(lambda: table.view()["paused"], timeout=30 + 4 * TURN_SECONDS, interval=0.2)
    server.restart()

    tabs = [device.open(f"{table.path}?seat={seat}").wait_live() for seat, device in enumerate(devices)]
    for tab in tabs:
        expect(tab.page.locator("#pause")).to_contain_text("the game is waiting")
    while (view := table.view())["status"] == "playing":
        seat = view["waiting_for"][0]
        gangs = view["state"]["gangs"]
        must_bid = gangs[seat]["stance"] == "postponed"
        # The clock may have bid for the rival, and no two bids may be equal.
        taken = sum((gangs[1 - seat]["bid"] or {}).values())
        try:
            make_move(tabs[seat], bid(2 if taken == 1 else 1) if must_bid else PASS)
        except (AssertionError, TimeoutError):
            assert table.view()["seq"] > view["seq"], "only the short clock may be quicker than a click"
        tabs[seat].wait_for_seq(view["seq"] + 1)
    for device in devices:
        device.forgive("status of 409")
    for tab in tabs:
        expect(tab.page.locator("#things-to-know")).to_contain_text("ran out of time, so the clock made move")
    assert ok(table.api.get(f"{table.path}/audit"))["ok"]
