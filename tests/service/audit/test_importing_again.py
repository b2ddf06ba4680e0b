import pytest

from events.people.caller import Caller
from service.audit import disputes as service
from tests.support.api import ok
from tests.support.disputes import (
    audit,
    dispute,
    disputes,
    erase,
    imported,
    pass_to_the_end,
    record,
    rule,
    say,
    signed_elsewhere,
    words,
)
from tests.support.records import STRANGER
from tests.support.studio import guest


@pytest.fixture
def records(api):
    """One game's record while its dispute is open, and once it is annulled and disputed again."""
    table = api.table("blackrock-city", 2)
    case = dispute(table, 0, 2, "A rigged deal.")
    pass_to_the_end(table)
    before = signed_elsewhere(record(table))
    say(table, case, table.tokens[1], "It was not.")
    rule(table, case, annuls=True)
    dispute(table, 1, 2, "And another thing.")
    return before, signed_elsewhere(record(table))


def add(ctx, table, record):
    return service.add_rulings(ctx, table.id, record, Caller.holding("someone else"))


def test_a_later_record_brings_its_ruling_and_an_earlier_one_takes_nothing_away(api, records):
    before, after = records
    here = imported(api, before)

    answers = [ok(api.post("/records", one, guest(api, "Hal"))) for one in (after, after, before)]

    assert [answer.get("rulings_added") for answer in answers] == [1, None, None]
    assert record(here)["disputes"] == after["disputes"]
    assert here.view()["annulled"]
    assert audit(here)["ok"]


def test_erased_words_do_not_come_back(api, ctx, records):
    before, after = records
    here = imported(api, before)
    ok(erase(here, before["disputes"][0], "reason", here.host_token))

    add(ctx, here, after)

    case = disputes(here)[0]
    assert (case["status"], case["reason"], case["erased_by"]) == ("upheld", None, {"reason": "host"})


def test_a_strangers_seal_brings_only_what_is_signed(api, app, ctx, records):
    before, after = records
    here = imported(api, before)
    ruled, other = after["disputes"]

    assert (
        add(ctx, here, STRANGER.seal(after | {"disputes": [ruled | {"ruling_reason": "Lies."}, other]})) == 1
    )

    (case,) = disputes(here)
    assert (case["status"], case["ruling_reason"], case["statements"]) == ("upheld", None, [])
    assert "was left out" in words(app.test_client().get(f"{here.path}/disputes/{case['id']}"))
    add(ctx, here, after)
    assert record(here)["disputes"] == after["disputes"]


def test_no_file_changes_the_disputes_of_a_game_that_was_played_here(api, ctx):
    table = api.table("blackrock-city", 2)
    pass_to_the_end(table)

    add(ctx, table, ctx.signer.seal(record(table) | {"disputes": [{"seq": 2, "seat": 0, "reason": "New."}]}))

    assert disputes(table) == []
