import copy
import json

import pytest
from click.testing import CliRunner

from events.errors import Malformed
from events.record.verifying import verify_record
from service.audit import disputes as service
from service.audit.disputes import case_store
from service.cli import main
from service.store import keys
from tests.support.api import ok, refused
from tests.support.disputes import (
    audit,
    dispute,
    disputes,
    erase,
    faults,
    imported,
    late_bid,
    pass_to_the_end,
    record,
    rule,
    send_ruling,
    signed_elsewhere,
    words,
)
from tests.support.records import STRANGER


@pytest.fixture
def table(api, skip_time):
    """A finished game with an upheld expiry, and an annulment."""
    table = api.table("blackrock-city", 2)
    rule(table, dispute(table, 0, late_bid(table, skip_time)[1]))
    pass_to_the_end(table)
    ok(api.post(f"{table.path}/annulment", {"reason": "A test."}, table.host_token), 201)
    return table


def test_verify_says_that_a_sound_game_is_annulled(table):
    def heading(record):
        return CliRunner().invoke(main, ["verify", "-"], input=json.dumps(record)).output.splitlines()[0]

    annulled = record(table)
    assert heading(annulled).endswith("(annulled by a ruling)")
    assert heading(STRANGER.seal(annulled | {"disputes": annulled["disputes"][:1]})).endswith("scores 0, 0")


def test_a_dispute_that_was_signed_elsewhere_says_so(app, api, table):
    foreign = imported(api, signed_elsewhere(record(table)))
    for where, is_marked in ((foreign, True), (table, False)):
        page = app.test_client().get(f"{where.path}/disputes/{disputes(where)[0]['id']}").text
        assert ("signed elsewhere" in page) is is_marked


def test_any_changed_fact_of_a_ruling_or_refusal_fails_even_under_another_seal(table, ctx):
    honest = record(table)
    assert verify_record(honest, public_key=ctx.signer.public_key).ok
    places = [
        (case, index, name)
        for case, each in enumerate(honest["disputes"])
        for index, attestation in enumerate(each["attestations"])
        for name in attestation
    ]
    assert {"arrived", "verdict", "annuls", "move"} <= {name for _, _, name in places}

    for case, index, name in places:
        forged = copy.deepcopy(honest)
        attestation = forged["disputes"][case]["attestations"][index]
        attestation[name] = attestation[name] + 1 if type(attestation[name]) is int else "rejected"

        assert verify_record(STRANGER.seal(forged)).failure.name == "attestations", name


def test_a_record_verifies_without_its_erased_words(table):
    case = disputes(table)[0]
    for which in ("reason", "ruling"):
        ok(erase(table, case, which, table.host_token))

    assert verify_record(record(table)).ok
    assert "clicked in time" not in str(record(table))


def test_an_import_keeps_its_disputes_to_be_read(api, table, ctx):
    dispute(table, 1, 2)
    foreign = signed_elsewhere(record(table))

    copy_here = imported(api, foreign)

    cases = disputes(copy_here)
    assert [(case["status"], case["whole"]) for case in cases] == [("upheld", True)] * 2 + [("open", True)]
    assert cases[0]["finding"]["ms"] == 212
    assert record(copy_here)["disputes"] == foreign["disputes"]
    assert audit(copy_here)["ok"]
    roster = ctx.store.load(copy_here.id).roster
    assert (roster.annulled, roster.open_disputes) == (True, 0)
    assert "imported" in refused(send_ruling(copy_here, cases[2]), 409)["message"]


def test_unsigned_fields_decide_nothing(api, table):
    foreign = signed_elsewhere(record(table))
    foreign["disputes"][0] |= {"status": "rejected", "verdict": "rejected", "finding": {"ms": -5}}
    foreign["disputes"][1] |= {"attestations": [], "status": "upheld", "annuls": True}

    expiry, annulment = disputes(imported(api, STRANGER.seal(foreign)))

    assert (expiry["status"], expiry["finding"]["ms"]) == ("upheld", 212)
    assert (annulment["status"], annulment["annuls"]) == ("open", False)


def test_a_refusal_dropped_from_under_a_ruling_is_missed(api, app, table, ctx):
    foreign = signed_elsewhere(record(table))
    del foreign["disputes"][0]["attestations"][0]
    guest = ok(api.post("/guests", {"name": "Gil"}), 201)["token"]
    assert (
        "lacks the evidence" in refused(api.post("/records", STRANGER.seal(foreign), guest), 422)["message"]
    )

    case = case_store.all_of(ctx, table.id, ctx.store.load(table.id).roster)[0]
    ctx.redis.hset(keys.words(table.id), f"{case.id} {case_store.EVIDENCE}", "[]")

    assert faults(audit(table)) == {"attestations": case.seq}
    assert "evidence is missing" in words(app.test_client().get(f"{table.path}/disputes/{case.id}"))


@pytest.mark.parametrize(
    "nonsense",
    [
        {"seat": 7},
        {"move": {"type": "bid"}},
        {"move": {"type": []}},
        {"arrived": 2**50},
        {"seq": 10**6},
        {"code": "other", "rule": "<b>", "reason": "%(x)999999999s %s %"},
    ],
)
def test_a_stranger_cannot_sign_a_page_into_failing(api, app, table, nonsense):
    foreign = signed_elsewhere(record(table), lambda was: was | nonsense if "move" in was else was)

    copy_here = imported(api, foreign)

    for path in ("audit", f"disputes/{disputes(copy_here)[0]['id']}"):
        page = app.test_client().get(f"{copy_here.path}/{path}")
        assert "Ann disputes move 2" in words(page)
        assert len(page.text) < 500_000


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ([{"seq": 2, "reason": "x" * 1001}], "disputes.0.reason"),
        ([{"seq": 2, "reason": "a\x00"}], "control"),
        ([{"seq": 2, "seat": 2}], "disputes.0.seat"),
        ([{"seq": 999}], "disputes.0.seq"),
        ([{"seq": 2, "id": "../new"}], "disputes.0.id"),
        ([{"seq": 2, "id": "a"}, {"seq": 3, "id": "a"}], "disputes.1.id"),
        ([{"seq": 2, "statements": [{"text": 5}]}], "disputes.0.statements.0.text"),
        ([{"seq": 2, "attestations": [{"padding": "x" * 5000}]}], "4000 bytes"),
        ([{"seq": 2}] * 61, "at most 20 disputes"),
    ],
)
def test_malformed_disputes_are_not_imported(api, ctx, entries, cause):
    stored = ctx.store.load(api.table("blackrock-city", 2).id)

    with pytest.raises(Malformed, match=cause):
        service.read(stored, entries)
