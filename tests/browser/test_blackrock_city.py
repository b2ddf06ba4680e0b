"""Blackrock City in Chromium, played through its board."""

import random

from playwright.sync_api import expect

from events.blackrock_city.bandits import KINDS
from tests.browser.blackrock_city_clicks import make_move, pick
from tests.support.positions import HOURGLASS, PASS, POSTPONE, bid

GAME = "blackrock-city"
PICKED = ".bc-figure[aria-pressed=true]"
SAND = """(timer) => ({
  deadline: Number(timer.dataset.deadline),
  seconds: Number(timer.querySelector('[data-seconds]').textContent),
  left: Number(timer.style.getPropertyValue('--left')),
})"""


def some_move(view, dice):
    """Small bids take few presses, and passing ends the game after three rounds."""
    if view["state"]["round"] > 3:
        return PASS
    bids = [move for move in view["legal"] if move["type"] == "bid"]
    return min(dice.choices(bids, k=6), key=lambda move: sum(move[kind] for kind in KINDS))


def play(table, tab, seat, move):
    """Makes the move by the controls, and checks that it is the one the server stored."""
    seq = table.view()["seq"]
    tab.page.bring_to_front()
    tab.wait_for_seq(seq)
    make_move(tab, move)
    tab.wait_for_seq(seq + 1)
    first = table.events(after=seq)[0]
    assert (first["seat"], first["data"]["move"]) == (seat, move)


def play_to_the_end(table, tabs, after_each_move=lambda tab: None):
    """`tabs` has the seats that play in the browser; the others move through the API."""
    dice = random.Random(0)
    while (view := table.view())["status"] == "playing":
        (seat,) = view["waiting_for"]
        move = some_move(table.view(seat), dice)
        if seat in tabs:
            play(table, tabs[seat], seat, move)
            after_each_move(tabs[seat])
        else:
            table.move(seat, move)

    for tab in tabs.values():
        tab.page.bring_to_front()
        tab.wait_for_seq(view["seq"])
        totals = tab.page.locator(".bc-count tbody b").all_inner_texts()
        assert [int(total) for total in totals] == sorted(view["result"]["scores"], reverse=True)
        winners = tab.page.locator(".bc-won bdi").all_inner_texts()
        assert winners == [view["names"][seat] for seat in view["result"]["winners"]]


def test_three_tabs_play_by_mouse_and_an_hourglass_runs_out(remote, device):
    table = remote.table(GAME, 3, hourglass_seconds=1)
    tabs = {seat: device.sit(table, seat) for seat in range(3)}
    pick(tabs[0], bid(1))
    tabs[0].press(tabs[0].page.locator("#b-healthy-5"))
    play(table, tabs[2], 2, HOURGLASS)

    for tab in tabs.values():
        expect(tab.page.locator("#log-lines")).to_contain_text("Ann loses a healthy bandit")
        expect(tab.page.locator("#b-sand")).to_have_count(0)
    expect(tabs[0].page.locator(".bc-figure")).to_have_count(7)
    expect(tabs[0].page.locator("#b-bid")).to_have_text("Bid 2")

    play(table, tabs[0], 0, bid(1))
    play(table, tabs[1], 1, POSTPONE)
    play_to_the_end(table, tabs)


def test_every_tab_shows_the_same_sand_by_the_servers_clock(remote, device):
    table = remote.table(GAME, 2, hourglass_seconds=120)
    tabs = [device.sit(table, 0), device.open(table.path).wait_live()]
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]

    for tab in tabs:
        tab.page.bring_to_front()
        expect(tab.page.locator("#b-sand [data-seconds]")).not_to_have_text("120")
        most = (deadline - table.view()["now"]) / 1000
        sand = tab.page.locator("#b-sand").evaluate(SAND)
        least = (deadline - table.view()["now"]) / 1000
        assert sand["deadline"] == deadline
        assert least - 1 <= sand["seconds"] <= most + 3
        assert round(sand["left"] * 120) == sand["seconds"]


def test_a_whole_game_by_touch_fits_a_phone(remote, new_device):
    def check(tab):
        tab.check_fit()
        for buttons in tab.page.locator("#b-buttons").all():
            assert buttons.evaluate("(row) => row.getBoundingClientRect().bottom + scrollY") <= 844

    table = remote.table(GAME, 4, names=("Ann", "W" * 40, "Søren 🐟", "<script>"))
    tab = new_device("touch", locale="da").sit(table, 0)
    check(tab)
    play_to_the_end(table, {0: tab}, check)
    tab.check_accessibility()


def test_a_whole_game_by_keyboard_alone(remote, new_device):
    table = remote.table(GAME, 2)
    tab = new_device("keyboard").sit(table, 0)
    play_to_the_end(table, {0: tab})


def test_a_live_update_keeps_a_half_built_bid_its_focus_and_its_place(remote, new_device):
    table = remote.table(GAME, 4)
    tab = new_device("keyboard", color_scheme="dark").sit(table, 2)
    place = tab.page.locator("#b-bid").bounding_box()
    pick(tab, bid(1, 1))
    expect(tab.page.locator("#b-forecast")).to_contain_text("Cy wins with the only bid")

    tab.wait_for_seq(table.move(0, bid(2))["seq"])
    expect(tab.page.locator("#b-forecast")).to_contain_text("Ann has already bid 2")
    tab.wait_for_seq(table.move(1, bid(4, 1))["seq"])
    expect(tab.page.locator(PICKED)).to_have_count(2)
    expect(tab.page.locator("#b-healthy_crossed-0")).to_be_focused()

    pick(tab, bid(2, 1))
    expect(tab.page.locator("#b-forecast")).to_contain_text("Bo wins the round and rides 5 − 2 = 3 towns")
    assert tab.page.locator("#b-bid").bounding_box() == place
    expect(tab.page.locator(".bc-ring")).to_be_in_viewport(ratio=1)
    tab.check_accessibility()
    play(table, tab, 2, bid(2, 1))
    expect(tab.page.locator(PICKED)).to_have_count(0)
