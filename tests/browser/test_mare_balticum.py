import random
import re

import pytest
from playwright.sync_api import expect

from events.games import GAMES
from events.table.history import History
from service.context import Context
from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.settings import Settings
from tests.browser.mare_balticum_clicks import hasty_move, make_move
from tests.support.api import NAMES, Table
from tests.support.games import seed_from
from tests.support.people import roster_of

COVERED_CONTROLS = """(controls) => controls.filter((control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  return !control.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}).map((control) => control.id)"""


@pytest.fixture
def short_game(server, remote):
    """A table with a chosen seed: one whose time tiles come early, with every common move on the way."""

    def deal(seats, seed, **options):
        ctx, game = Context(Settings(server.redis_url)), GAMES["mare-balticum"]
        table_id, options = new_id(), game.options.load(options)
        history = History.begin(table_id, seed_from(seed), game, seats, options, ctx.clock.now())
        ctx.store.create(StoredTable(table_id, history, roster_of(history)))
        table = Table(remote, table_id)
        for name in NAMES[:seats]:
            table.sit(name)
        return table

    return deal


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

    assert {"launch", "sail", "fish", "unload", "place_token", "pay_tax"} <= {move["type"] for move in made}
    assert [event["data"]["move"] for event in table.events() if "move" in event["data"]] == made
    for tab in tabs.values():
        tab.wait_for_seq(view["seq"])
        for seat, score in enumerate(view["result"]["scores"]):
            expect(tab.page.locator(f"#b-tally-{seat} .mb-total td")).to_have_text(str(score))
        check(tab)


def test_three_tabs_play_a_whole_game_by_mouse(short_game, device):
    table = short_game(3, 37, contracts=True, shifting_demand=True)
    tabs = {seat: device.sit(table, seat) for seat in range(3)}
    play_out(table, tabs)
    tabs[0].check_accessibility()


def test_a_captain_plays_a_whole_game_by_touch_on_a_phone(short_game, new_device):
    def fits_with_chart_and_helm_in_view(tab):
        tab.check_fit()
        span = tab.page.locator(".mb-chart").bounding_box()["height"]
        assert span < tab.page.viewport_size["height"] - 150

    table = short_game(5, 11, contracts=True)
    play_out(table, {0: new_device("touch").sit(table, 0)}, fits_with_chart_and_helm_in_view)


def test_a_captain_plays_a_whole_game_by_keyboard(short_game, new_device):
    table = short_game(5, 95, contracts=True)
    play_out(table, {0: new_device("keyboard").sit(table, 0)})


def test_five_captains_fit_a_laptop_and_a_sailing_cutter_stays_the_same_piece(remote, device):
    table = remote.table("mare-balticum", 5, contracts=True)
    table.play(until=lambda view: view["state"]["phase"] == "actions")
    tab = device.sit(table, 0)
    for part in tab.page.locator(".mb-chart, .mb-captain, .mb-controls").all():
        expect(part).to_be_in_viewport(ratio=1)

    move = next(move for move in table.view(0)["legal"] if move["type"] == "sail")
    tab.press(tab.page.locator(f"#b-space-{move['from']}"))
    expect(tab.page.locator(f"#b-space-{move['to']}")).to_have_class(re.compile("mb-lit"))
    expect(tab.page.locator(".tap-guard")).to_have_count(0)
    assert (
        tab.page.locator(".game-board :is(button, [role=button]):visible").evaluate_all(COVERED_CONTROLS)
        == []
    )
    tab.check_fit()
    tab.check_accessibility()
    cutter = tab.page.locator(".mb-cutter[data-lit]").element_handle()
    moored = cutter.get_attribute("transform")

    seq = tab.seq
    tab.press(tab.page.locator(f"#b-space-{move['to']}"))
    tab.wait_for_seq(seq + 1)
    assert cutter.evaluate("(piece) => piece.isConnected")
    assert cutter.get_attribute("transform") != moored


def test_the_rules_fit_a_phone_in_danish(new_device):
    tab = new_device("touch", locale="da", color_scheme="dark").open("/rules/mare-balticum")
    expect(tab.page.locator("#MB-8")).to_contain_text("Du må sejle så langt, du vil")
    tab.check_fit()
    tab.check_accessibility()
