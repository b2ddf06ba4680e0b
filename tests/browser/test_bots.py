"""Playing against bots, and leaving a game, in Chromium."""

from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from events.signing import is_player_key
from tests.support.api import ok


def check(tab):
    tab.check_fit()
    tab.check_accessibility()


@pytest.mark.parametrize("game", ["mare-balticum", "blackrock-city"])
def test_play_now_is_one_click_and_the_nonce_follows_the_commitment(device, game):
    tab, sent = device.open(), []
    tab.page.on("request", lambda request: request.method == "POST" and sent.append(request.post_data))
    tab.press(tab.page.locator(f"#play-{game}"))
    tab.page.locator("#position[data-my-turn]").wait_for()
    table = device.watch(tab.page.url.partition("/tables/")[2].partition("?")[0])
    started = table.events()[1]["data"]
    nonce, *others = started["nonces"]
    assert (is_player_key(nonce), others, started["bots"]) == (True, ["", ""], [None, "easy", "easy"])
    assert [quote(nonce) in body for body in sent] == [False, True]


def test_a_rematch_against_bots_is_one_click(device):
    tab = device.open()
    tab.press(tab.page.locator("#play-mare-balticum"))
    tab.page.locator("#position[data-my-turn]").wait_for()
    tab.press(tab.page.locator("#table-menu summary"))
    tab.press(tab.page.locator("#leave"))
    tab.page.on("dialog", lambda question: question.accept())
    tab.press(tab.button("Abandon the game"))
    tab.press(tab.button("Rematch"))
    expect(tab.page.locator("#position")).to_have_attribute("data-status", "playing")


def test_the_host_seats_a_bot_and_players_leave_in_every_way(new_device, remote):
    table = remote.open_table("blackrock-city", 3, bot_pause_ms=5000, hourglass_seconds=None)
    table.sit("Ann"), table.sit("Bo")
    device = new_device("touch")
    device.hold(table, table.host_token)
    tab = device.sit(table, 1)
    check(tab)
    tab.press(tab.button("Add a strong bot"))

    def from_menu(name):
        tab.press(tab.page.locator("#table-menu summary"))
        tab.press(tab.button(name))

    tab.press(tab.page.locator("[data-player-card='0']"))
    tab.press(tab.button("Let a bot play for Ann"))
    expect(tab.page.locator("[id^=away]")).to_contain_text("Ann")
    assert table.view()["bots"][0] is None, "a host waits like any other player"
    from_menu("Leave, resign or abandon…")
    tab.button("Resign").wait_for()
    check(tab)
    tab.press(tab.button("Let an easy bot play"))
    expect(tab.page.locator("#stand-in")).to_contain_text("A bot is playing for you.")
    check(tab)
    tab.press(tab.button("Take the seat back"))
    expect(tab.page.locator("#stand-in")).to_have_count(0)
    ok(remote.post(f"{table.path}/abandon", token=table.tokens[0]))
    expect(tab.page.locator("#abandon-votes")).to_contain_text("Ann voted to abandon the game.")
    check(tab)
    assert table.view()["bots"] == [None, None, "strong"]
    from_menu("Leave, resign or abandon…")
    tab.press(tab.button("Resign"))
    expect(tab.page.locator("#stand-in")).to_contain_text("You have resigned.")
    expect(tab.page.locator("#abandon-votes")).to_have_count(0)
    ok(remote.post(f"{table.path}/abandon", token=table.tokens[0]))
    expect(tab.page.locator("#result")).to_contain_text("This game was abandoned.")
