import pytest
from msgspec.structs import replace

from service.api.audit import Audit
from service.play.people import words_of
from service.store import keys
from service.store.entries import entry_of
from tests.support.api import refused
from tests.support.disputes import (
    audit,
    bid,
    dispute,
    disputes,
    faults,
    forget,
    late_bid,
    pass_to_the_end,
    rewrite_stream,
    rule,
    words,
)

FIRST_BID = 6


@pytest.fixture
def table(api):
    table = api.table("blackrock-city", 2)
    table.move(0, bid(2))
    table.move(1, bid(3))
    return table


def page(app, table):
    return words(app.test_client().get(f"{table.path}/audit"))


def replacing(seq, change):
    return lambda entries: [change(entry) if n == seq else entry for n, entry in enumerate(entries, 1)]


def test_an_honest_game_passes_from_its_lobby_to_its_end(api, app, table):
    assert audit(api.open_table("mare-balticum", 3))["ok"]
    assert "So far, this game passes every check" in page(app, table)
    pass_to_the_end(table)

    report = audit(table, 0)

    assert Audit().validate(report) == {}
    assert all(check["ok"] and check["checked"] for check in report["checks"])
    assert "This game passes every check" in page(app, table)


def test_a_wrong_token_and_an_unknown_table_are_refused(api, table):
    refused(api.get(f"{table.path}/audit", "wrong"), 401)
    refused(api.get("/tables/nothing/audit"), 404)


def test_an_altered_entry_shows_whatever_is_cached(app, table, ctx):
    case, view = dispute(table, 1, FIRST_BID), table.view()
    rewrite_stream(ctx.redis, table, replacing(FIRST_BID, lambda e: e.replace('"healthy":2', '"healthy":1')))
    assert table.view()["state"] == view["state"], "the cached fold still answers"

    assert faults(audit(table)) == {"chain": FIRST_BID}
    shown = page(app, table)
    assert "Event 6 is not as it was written" in shown
    assert "The game begins" in shown
    assert "Ann bids" not in shown
    assert (case["finding"]["kind"], disputes(table)[0]["finding"]["kind"]) == ("sound", "unsound")


@pytest.mark.parametrize(
    ("edit", "fault"),
    [
        (replacing(1, lambda entry: "{"), {"format": 1}),
        (replacing(FIRST_BID + 1, lambda entry: "[]"), {"format": FIRST_BID + 1}),
        (replacing(FIRST_BID, lambda entry: entry.replace("BidMade", "Nothing")), {"chain": FIRST_BID}),
        (lambda entries: [], {"chain": 1}),
    ],
)
def test_a_table_that_cannot_be_folded_is_still_audited(api, app, table, ctx, edit, fault):
    rewrite_stream(ctx.redis, table, edit)
    forget(ctx)
    refused(api.get(table.path), 500)

    assert faults(audit(table, 0)) == fault
    assert f"From event {min(min(fault.values()), FIRST_BID)} on, the log cannot be trusted" in page(
        app, table
    )


def test_so_is_one_whose_entry_is_not_what_json_can_say(table, ctx):
    key, last = keys.table(table.id, "events"), ctx.store.load(table.id).history.last
    forged = replace(last, seq=last.seq + 1, data={"move": b"bytes"})
    ctx.redis.xadd(key, {"event": entry_of(forged)}, f"{forged.seq}-0")

    assert faults(audit(table)) == {"format": forged.seq}


@pytest.mark.parametrize("field", ["seed", "private"])
def test_a_table_without_its_seed_or_its_players_is_still_audited(app, table, ctx, field):
    ctx.redis.hdel(keys.table(table.id, "about"), field)
    forget(ctx)

    assert faults(audit(table)) == {"format": None}
    assert "missing from the store" in page(app, table)


def test_a_cut_off_end_is_known_from_the_cache(table, ctx):
    rewrite_stream(ctx.redis, table, lambda entries: entries[: FIRST_BID - 1])

    assert faults(audit(table)) == {"chain": FIRST_BID}


def test_a_cut_off_end_is_known_from_the_stream(table, ctx):
    cut = [f"{seq}-0" for seq in range(FIRST_BID, table.view()["seq"] + 1)]
    ctx.redis.xdel(keys.table(table.id, "events"), *cut)
    forget(ctx)

    assert faults(audit(table)) == {"chain": FIRST_BID}


@pytest.mark.parametrize("trace", ["the end", "a key", "a dispute"])
def test_a_cut_off_end_is_known_from_what_is_kept_beside_it(table, ctx, trace):
    if trace == "the end":
        pass_to_the_end(table)
    elif trace == "a key":
        table.move(1, {"type": "pass"}, key="k")
    else:
        dispute(table, 0, FIRST_BID)
    rewrite_stream(ctx.redis, table, lambda entries: entries[: FIRST_BID - 1])
    forget(ctx)

    assert faults(audit(table)) == {"chain": FIRST_BID}


@pytest.mark.parametrize(
    "edit",
    [
        lambda name, text: text.replace('"upheld"', '"rejected"'),
        lambda name, text: "[]" if name.endswith("+evidence") else text,
        lambda name, text: None,
        lambda name, text: "{",
    ],
    ids=["verdict", "evidence", "gone", "unreadable"],
)
def test_a_dispute_altered_in_the_store_shows(api, app, ctx, skip_time, edit):
    table = api.table("blackrock-city", 2)
    rule(table, dispute(table, 0, late_bid(table, skip_time)[1]))
    words = words_of(ctx, table.id)

    edited = {name: edit(name, text) for name, text in words.all().items()}
    ctx.side_store.write(
        table.id, [words.put(name, text) if text else words.remove(name) for name, text in edited.items()]
    )

    assert list(faults(audit(table))) == ["attestations"]
    assert "fails a check" in page(app, table)
    assert "rejected" not in page(app, table)
