"""Takes one tab through every phase of a game. Each walk yields the phase's name once the tab shows it."""

import json
import random
from functools import cache
from unittest.mock import patch

from service.settings import Settings
from tests.browser import blackrock_city_clicks
from tests.support.api import Api, Table
from tests.support.games import seed_from
from tests.support.positions import bid
from viewer.app import create_app

NAMES = ("Ann", "Bartholomæus Wolfeschlegelsteinhausen", "Christoffer", "Dea", "Eli")
SEND = """(move) => {
  const { elements } = document.getElementById("mover");
  [elements.move.value, elements.prompt.value] = [move, document.getElementById("position").dataset.prompt];
  htmx.trigger("#mover", "play");
}"""
OPTIONS = {"mare-balticum": {"contracts": True}, "blackrock-city": {"hourglass_seconds": 60}}


@cache
def _beside(redis_url):
    return Api(app=create_app(Settings(redis_url=redis_url, rate_limits=False)))


def dealt(server, game, seats, **options):
    """A table on this server whose deal is the same every time, so that each phase is sure to come."""
    with patch("service.play.people.secrets", **{"token_hex.return_value": seed_from(1)}):
        opened = _beside(server.redis_url).open_table(game, seats, **OPTIONS[game], **options)
    table = Table(Api(server.url), opened.id, opened.host_token)
    for seat, name in enumerate(NAMES[:seats]):
        table.sit(name, nonce=f"nonce{seat}")
    return table


def play_until(table, tab, is_there, liking=lambda move, own: 0):
    """Plays the moves that are liked best, until the awaited seat's view satisfies `is_there`."""
    dice, view = random.Random(0), table.view()
    while True:
        seat = view["waiting_for"][0]
        own = view if view["seat"] == seat else table.view(seat)
        if is_there(own):
            tab.wait_for_seq(own["seq"])
            return own
        move = max(own["legal"], key=lambda move: liking(move, own) + dice.random() / 2)
        view = table.move(seat, move, prompt=own["prompt"])


def press(tab, selector, shows):
    tab.press(tab.page.locator(f"{selector}:visible").first)
    tab.page.locator(f"{shows}:visible").first.wait_for()
    tab.wait_for_seq(tab.seq)


def fishing(move, own):
    """Seat 0 fills its hold, and the others soon bring a time tile."""
    sea = own["state"]["sea"]
    match move["type"]:
        case "fish":
            return 9 if move["tile"] != "amber" else 8
        case "sail":
            return len(sea.get(move["to"], ())) - 2 * len(sea.get(move["from"], ()))
        case "unload" | "end_turn" | "pay_tax":
            return -9
    return 0


def baltic(table, tab):
    def until(condition):
        return play_until(table, tab, lambda own: own["seat"] == 0 and condition(own), fishing)

    until(lambda own: own["state"]["phase"] == "harbour")
    yield "harbour"
    until(lambda own: own["state"]["phase"] == "launch")
    yield "launch"
    own = until(lambda own: own["state"]["phase"] == "actions")
    yield "actions"
    sailing = next(move for move in own["legal"] if move["type"] == "sail")
    press(tab, f"[data-hold='{sailing['from']}']", ".mb-lit")
    yield "sailing"
    press(tab, ".mb-lit", "#undo")
    yield "undo"
    play_until(table, tab, lambda own: own["seat"] != 0, fishing)
    yield "waiting"

    def is_full(own):
        return any(move.get("discard") for move in own["legal"])

    def may_pay(own):
        return any(len(move.get("hold", ())) == 2 for move in own["legal"])

    wanted = [is_full, may_pay]
    while wanted:
        own = until(lambda own: any(condition(own) for condition in wanted))
        if is_full(own):
            wanted.remove(is_full)
            press(tab, "[data-pick^='catch:']", "#b-discard-1")
            yield "overboard"
        else:
            wanted.remove(may_pay)
            yield "token"
            press(tab, "#b-safe", "#b-back")
            yield "tax"
        press(tab, "#b-back", "#b-end-turn, #b-safe")


def _bid(table, tab, seat):
    own = table.view(seat)
    bids = [move for move in own["legal"] if move["type"] == "bid"]
    smallest = min(bids, key=lambda bid: sum(count for count in bid.values() if count != "bid"))
    tab.wait_for_seq(table.move(seat, smallest)["seq"])


def blackrock(table, tab):
    yield "first bid"
    blackrock_city_clicks.pick(tab, {"healthy": 4, "healthy_crossed": 1, "wounded": 0, "wounded_crossed": 0})
    tab.wait_for_seq(tab.seq)
    yield "forecast"
    tab.wait_for_seq(table.move(1, {"type": "hourglass"})["seq"])
    yield "hourglass"
    press(tab, "#b-bid", "#b-hourglass[data-move]")
    yield "waiting"
    while (view := table.view())["state"]["round"] == 1:
        _bid(table, tab, view["waiting_for"][0])
    yield "robbery"
    while (seat := table.view()["waiting_for"][0]) != 0:
        _bid(table, tab, seat)
    yield "later bid"


def around(table, tab):
    """What can come up in any phase. It must be seat 0's turn, or about to be."""
    page, own = tab.page, play_until(table, tab, lambda own: own["seat"] == 0)
    press(tab, "#explain", "#explanation")
    press(tab, "#explain", "[data-explained]")
    yield "explanation"
    tab.press(page.locator("#close-explanation"))

    forbidden = {"type": "launch", "to": "hel"} if "sea" in own["state"] else bid(8, 2)
    page.evaluate(SEND, json.dumps(forbidden))
    page.locator("#notice .toast").wait_for()
    tab.device.forgive("status of 422")
    yield "refusal"
    tab.press(page.locator("#notice [data-dismiss]"))

    elsewhere = table.api.table("blackrock-city", 2)
    tab.device.hold(elsewhere, elsewhere.tokens[0])
    page.reload()
    page.locator("#calls .call").wait_for()
    yield "banner"
    tab.press(page.locator("#calls [data-hides]"))

    tab.device.hold(table, table.tokens[1])
    page.reload()
    tab.press(page.locator("#table-menu > summary"))
    press(tab, "#start-passing", "#hand-over")
    yield "hand-over"

    tab.forget_cookies()
    page.goto(tab.device.url + table.path)
    yield "spectator"
