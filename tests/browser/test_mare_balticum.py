import random
import re

from playwright.sync_api import expect

from tests.browser.mare_balticum_clicks import hasty_move, make_move

COVERED_CONTROLS = """(controls) => controls.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((control) => control.id)"""


def play_out(table, tabs, check=lambda tab: None):
    """Seats with a tab play through it, and the others through the API."""
    dice, view, made = random.Random(0), table.view(), []
    while view["status"] == "playing":
        seat = view["waiting_for"][0]
        view = view if view["seat"] == seat else table.view(seat)
        move = hasty_move(view, dice)
        if seat in tabs:
            tabs[seat].wait_for_seq(view["seq"])
            check(tabs[seat])
            make_move(tabs[seat], move)
            view = table.view(seat)
        else:
            view = table.move(seat, move, prompt=view["prompt"])
        made.append(move)

    assert [event["data"]["move"] for event in table.events() if "move" in event["data"]] == made
    for tab in tabs.values():
        tab.wait_for_seq(view["seq"])
        for seat, score in enumerate(view["result"]["scores"]):
            expect(tab.page.locator(f"#b-tally-{seat} .mb-total td")).to_have_text(str(score))
        check(tab)


def test_three_tabs_play_a_whole_game_by_mouse(remote, device):
    table = remote.table("mare-balticum", 3, contracts=True, shifting_demand=True)
    tabs = {seat: device.sit(table, seat) for seat in range(3)}
    play_out(table, tabs)
    tabs[0].check_accessibility()


def test_a_captain_plays_a_whole_game_by_touch_on_a_phone(remote, new_device):
    def fits_with_chart_and_helm_in_view(tab):
        tab.check_fit()
        span = tab.page.locator(".mb-sea").bounding_box()["height"]
        assert span < tab.page.viewport_size["height"] - 150

    table = remote.table("mare-balticum", 5, contracts=True)
    play_out(table, {0: new_device("touch").sit(table, 0)}, fits_with_chart_and_helm_in_view)


def test_a_captain_plays_a_whole_game_by_keyboard(remote, new_device):
    table = remote.table("mare-balticum", 5)
    play_out(table, {0: new_device("keyboard").sit(table, 0)})


def test_five_captains_fit_a_laptop_and_a_sailing_cutter_stays_the_same_piece(remote, device):
    table = remote.table("mare-balticum", 5, contracts=True)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    tab = device.sit(table, 0)
    board = tab.page.locator(".game-board").bounding_box()
    assert board["y"] + board["height"] <= tab.page.viewport_size["height"]

    move = next(move for move in table.view(0)["legal"] if move["type"] == "sail")
    tab.press(tab.page.locator(f"#b-space-{move['from']}"))
    expect(tab.page.locator(f"#b-space-{move['to']}")).to_have_class(re.compile("mb-lit"))
    assert tab.page.locator(".game-board :is(button, [role=button])").evaluate_all(COVERED_CONTROLS) == []
    tab.check_fit()
    tab.check_accessibility()
    cutter = tab.page.locator(".mb-held").element_handle()
    moored = cutter.get_attribute("transform")

    seq = tab.seq
    tab.press(tab.page.locator(f"#b-space-{move['to']}"))
    tab.wait_for_seq(seq + 1)
    assert cutter.evaluate("(piece) => piece.isConnected")
    assert cutter.get_attribute("transform") != moored


def test_the_rules_fit_a_phone_in_danish(new_device):
    tab = new_device("touch", locale="da", color_scheme="dark").open("/rules/mare-balticum")
    expect(tab.page.locator("#MB-8")).to_contain_text("Afstanden er ligegyldig")
    tab.check_fit()
    tab.check_accessibility()
