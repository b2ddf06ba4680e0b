"""A second rules version is registered, and every table keeps to the one that it began with."""

import json
from dataclasses import replace

import pytest

from events import games
from events.record.verifying import verify_record
from events.refusal import Refusal
from service.library.records.exporting import exported
from service.settings import Settings
from tests.support.api import Api, Table, ok, refused
from tests.support.servers import running_redis
from tests.support.studio import text_of, visitor
from viewer.app import create_app
from viewer.games import PRESENTERS

GAME = "blackrock-city"
FIRST = games.GAMES[GAME]
BID_OF_ONE = {"type": "bid", "healthy": 1, "healthy_crossed": 0, "wounded": 0, "wounded_crossed": 0}
TOLD_ANEW = "So says the second edition."


def decide(state, seat, move, now, chance):
    if move == BID_OF_ONE and state.round == 1:
        raise Refusal("BC-5", "The second edition has no bid of one in the first round.")
    return FIRST.decide(state, seat, move, now, chance)


def legal(state, seat):
    return [move for move in FIRST.legal(state, seat) if move != BID_OF_ONE or state.round > 1]


@pytest.fixture
def app():
    """On a Redis of its own, since no other test could read a table of the second edition."""
    with running_redis() as url:
        yield create_app(Settings(redis_url=url, rate_limits=False))


@pytest.fixture
def api(app):
    return Api(app=app)


@pytest.fixture
def tables(api, monkeypatch):
    """By rules version: one begun before the second edition came, and one after."""
    earlier = api.table(GAME, 2, hourglass_seconds=None)
    second = replace(FIRST, rules_version=2, decide=decide, legal=legal)
    monkeypatch.setattr(games, "EDITIONS", (*games.EDITIONS, second))
    monkeypatch.setitem(games.GAMES, GAME, second)
    presenter = replace(PRESENTERS[GAME, 1], narrate=lambda step, scene: [TOLD_ANEW])
    monkeypatch.setitem(PRESENTERS, (GAME, 2), presenter)
    return {1: earlier, 2: api.table(GAME, 2, hourglass_seconds=None)}


def offers_a_bid_of_one(table):
    offered = BID_OF_ONE in table.view(0)["legal"]
    assert table.send(0, BID_OF_ONE).status_code == (200 if offered else 422)
    return offered


@pytest.mark.parametrize("version", [1, 2])
def test_a_table_and_all_that_comes_of_it_keep_its_rules_version(app, api, tables, version):
    table, is_first = tables[version], version == 1
    deal = table.view()["seq"]
    assert offers_a_bid_of_one(table) == is_first
    table.play()

    # Not over the API, which leaves it to another process, where this edition is not registered.
    record = json.loads(exported(app.extensions["timeglas"], table.id))
    assert record["events"][0]["data"]["rules_version"] == version
    assert verify_record(record).ok

    line = {"seq": deal, "moves": [{"seat": 0, "move": BID_OF_ONE}]}
    answer = api.post(f"{table.path}/variations", line, table.tokens[0])
    assert ok(answer, 201) if is_first else "second edition" in refused(answer, 422)["message"]

    made = ok(api.post(f"{table.path}/branches", {"seq": deal}, table.tokens[0]), 201)
    branch = Table(api, made["id"], made["host_token"])
    branch.sit("Cy"), branch.sit("Dea")
    assert offers_a_bid_of_one(branch) == is_first

    browser = visitor(app, table.tokens[0])
    for page in (table.path, f"{table.path}/replay", branch.path):
        assert (TOLD_ANEW not in text_of(browser.get(page))) == is_first, page
