"""A dispute's evidence says who made the move, and the audit checks the stored signatures."""

import json

import pytest

from service.store import keys
from tests.support.disputes import PASS, audit, bid, dispute, faults, visitor, words
from tests.support.seating import given_back
from tests.support.signing import KEYS, PHONE, Key, keyed_table, move_signed


@pytest.fixture
def table(api):
    return keyed_table(api, "blackrock-city", 2, turn_seconds=60)


def last_move(table):
    return [event["seq"] for event in table.events() if "move" in event["data"]][-1]


def told(app, table, seq=None):
    """What the API and the page say of that move, or of the last."""
    case = dispute(table, 1, seq or last_move(table), "Who was that?")
    return case["made_by"], words(visitor(app).get(f"{table.path}/disputes/{case['id']}"))


def test_the_device_that_joined(app, table):
    move_signed(table, 0, bid(1))
    made, page = told(app, table)
    assert made == {
        "kind": "joined",
        "seat": 0,
        "public_key": KEYS[0].public,
        "since": None,
        "reissued": None,
        "admitted": [],
    }
    assert "joined with" in page
    assert "Who made the move" not in told(app, table, 2)[1]


def test_another_device_and_since_when(app, table):
    move_signed(table, 0, bid(1), PHONE)
    first = last_move(table)
    table.move(1, PASS)
    made, page = told(app, table)
    assert (made["kind"], "has a key for signing moves, but it was not used" in page) == ("unsigned", True)
    move_signed(table, 0, bid(1), PHONE)
    made, page = told(app, table)
    assert (made["kind"], made["since"]) == ("device", first)
    assert "since move 1. It may be a second device, or a browser whose data was cleared." in page


def test_a_reissued_link(app, ctx, table):
    table.tokens[0] = given_back(ctx, table, 0)
    reissue = table.view()["seq"]
    move_signed(table, 0, bid(1), Key("whoever got the link"))
    made, page = told(app, table)
    assert (made["kind"], made["reissued"]) == ("reissued", reissue)
    assert "The new link was made at move 1" in page


def test_the_clock(app, table, skip_time):
    skip_time(table.view()["deadlines"]["turn"] + 1)
    table.send(0, PASS)
    made, page = told(app, table)
    assert (made["kind"], "the clock made this move" in page) == ("clock", True)


def test_a_stored_signature_that_was_tampered_with_fails_the_audit_and_proves_nothing(app, ctx, table):
    move_signed(table, 0, bid(1))
    assert {"name": "signed_moves", "checked": True}.items() <= audit(table)["checks"][7].items()
    key, seq = keys.signed_moves(table.id), last_move(table)
    ctx.redis.hset(key, seq, json.dumps(json.loads(ctx.redis.hget(key, seq)) | {"signature": "0" * 128}))
    assert faults(audit(table)) == {"signed_moves": seq}
    assert told(app, table)[0]["kind"] == "unsigned"
    ctx.redis.hset(key, seq, "garbage")
    assert faults(audit(table)) == {"signed_moves": None}
