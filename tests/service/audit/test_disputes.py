from concurrent.futures import ThreadPoolExecutor

import pytest

from events.people.disputes import DISPUTES_A_SEAT, STATEMENTS_A_SEAT
from service.api.disputes import Dispute
from service.audit.disputes.dispute_types import WORDS_LENGTH
from service.play import commands
from tests.support.api import ok, refused
from tests.support.disputes import (
    HOURGLASS,
    PASS,
    bid,
    dispute,
    disputes,
    erase,
    last_expiry,
    late_bid,
    pass_to_the_end,
    refusals,
    rule,
)


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 2)


def say(table, case, token, text="I saw it too."):
    return table.api.post(f"{table.path}/disputes/{case['id']}/statements", {"text": text}, token)


def test_a_disputed_expiry_has_its_finding_and_its_timeline(table, skip_time):
    deadline = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    prompt = table.view(0)["prompt"]
    skip_time(deadline + 212)
    table.send(0, bid(2), prompt, clicked_at=deadline - 40)

    case = dispute(table, 0, last_expiry(table))

    assert Dispute().validate(case) == {}
    assert disputes(table) == [case]
    assert (case["seat"], case["reason"], case["status"]) == (0, "I clicked in time.", "open")
    assert case["finding"] == {
        "kind": "late",
        "ms": 212,
        "text": "The move by Ann arrived 212 ms after the deadline.",
        "details": [
            "Ann claims to have clicked 40 ms before the deadline. The server cannot confirm that.",
            "If it had come in time, it would have been a legal move.",
            "The hourglass ran its full 15 s.",
        ],
    }
    assert [(moment["kind"], moment["at"] - deadline) for moment in case["timeline"]] == [
        ("start", -15_000),
        ("clicked", -40),
        ("deadline", 0),
        ("stored", 212),
        ("arrived", 212),
        ("refused", 212),
    ]


def test_the_timeline_shows_a_restart(table, ctx, skip_time):
    missed = table.move(1, HOURGLASS)["deadlines"]["hourglass"]
    for now in (missed + 60_000, missed + 75_010):
        skip_time(now)
        commands.apply_deadlines(ctx, table.id)

    case = dispute(table, 0, last_expiry(table))

    assert case["finding"]["kind"] == "no_attempt"
    assert [(moment["kind"], moment["at"] - missed) for moment in case["timeline"]] == [
        ("start", -15_000),
        ("missed", 0),
        ("restart", 60_000),
        ("deadline", 75_000),
        ("stored", 75_010),
    ]


def test_a_move_that_the_turn_clock_overtook_is_late_too(api, skip_time):
    table = api.table("blackrock-city", 2, turn_seconds=30)
    view = table.view(0)
    skip_time(view["deadlines"]["turn"] + 7)
    refused(table.send(0, bid(9), view["prompt"]), 409)

    finding = dispute(table, 0, view["seq"] + 1)["finding"]

    assert (finding["kind"], finding["ms"]) == ("late", 7)
    assert finding["details"] == [
        "Even if it had come in time, it would not have been a legal move.",
        "The turn clock ran its full 30 s.",
    ]


def test_a_legal_move_is_found_legal(table):
    seq = table.view()["seq"] + 1
    table.move(0, bid(3))

    assert dispute(table, 1, seq)["finding"]["text"].startswith("The move by Ann was legal")


def test_a_rivals_dispute_discloses_an_attempt_only_after_the_end(table, skip_time):
    _, expiry = late_bid(table, skip_time)

    assert dispute(table, 1, expiry)["attestations"] == []
    pass_to_the_end(table)
    assert dispute(table, 1, expiry)["finding"]["ms"] == 212


def test_a_disputed_refusal_is_kept_when_the_log_has_dropped_it(table, monkeypatch):
    monkeypatch.setattr("service.play.refusal_log.REFUSALS_A_SEAT", 1)
    table.send(0, bid(9))
    refusal = refusals(table, 0)[0]["id"]
    refused(
        table.api.post(f"{table.path}/disputes", {"refusal": refusal, "reason": "x"}, table.tokens[1]), 404
    )

    dispute(table, 0, refusal=refusal)
    table.send(0, bid(10))

    assert [each["attestation"]["move"] for each in refusals(table, 0)] == [bid(10)]
    assert [each["move"] for each in disputes(table)[0]["attestations"]] == [bid(9)]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({"seq": 0, "reason": "x"}, "seq"),
        ({"seq": 999, "reason": "x"}, "run from 1 to 5"),
        ({"seq": "1", "reason": "x"}, "seq"),
        ({"reason": "x"}, "which event"),
        ({"seq": 1}, "reason"),
        ({"seq": 1, "reason": " \n"}, "blank"),
        ({"seq": 1, "reason": "x" * (WORDS_LENGTH + 1)}, str(WORDS_LENGTH)),
    ],
)
def test_a_malformed_dispute_names_its_cause(table, body, cause):
    assert cause in refused(table.api.post(f"{table.path}/disputes", body, table.tokens[0]), 400)["message"]


def test_disputing_needs_a_seat_at_a_game_that_has_started(api, table):
    body, lobby = {"seq": 1, "reason": "x"}, api.open_table("blackrock-city", 2)
    guest = ok(api.post("/guests", {"name": "Gil"}), 201)["token"]
    for token, status in [(None, 403), (table.host_token, 403), (guest, 403), ("wrong", 401)]:
        refused(api.post(f"{table.path}/disputes", body, token), status)
    lobby.sit("Ann")
    refused(api.post(f"{lobby.path}/disputes", body, lobby.tokens[0]), 409)


def test_a_dispute_sent_twice_is_one_and_makes_no_move_stale(table):
    prompt = table.view(0)["prompt"]

    assert dispute(table, 1, 2)["id"] == dispute(table, 1, 2)["id"]
    table.move(0, PASS, prompt=prompt)


def test_disputes_and_statements_are_bounded_for_each_seat(table):
    cases = [dispute(table, 0, 2, f"Number {number}") for number in range(DISPUTES_A_SEAT)]
    for number in range(STATEMENTS_A_SEAT):
        ok(say(table, cases[number % 2], table.tokens[0]), 201)

    refused(table.api.post(f"{table.path}/disputes", {"seq": 2, "reason": "x"}, table.tokens[0]), 429)
    refused(say(table, cases[2], table.tokens[0]), 429)
    ok(say(table, dispute(table, 1, 2), table.tokens[1]), 201)


def test_statements_that_race_are_all_kept(table):
    case = dispute(table, 0, 2)

    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: ok(say(table, case, table.tokens[n % 2], str(n)), 201), range(12)))

    assert sorted(int(said["text"]) for said in disputes(table)[0]["statements"]) == list(range(12))


def test_statements_come_from_the_table_until_the_ruling(table):
    case = dispute(table, 0, 2)

    refused(say(table, case, None), 403)
    assert ok(say(table, case, table.host_token), 201)["statements"][0]["seat"] is None
    rule(table, case, "rejected")
    refused(say(table, case, table.tokens[0]), 409)


def test_words_are_erased_by_their_author_or_the_host(table):
    case = dispute(table, 0, 2)
    said = ok(say(table, case, table.tokens[1]), 201)["statements"][0]["id"]
    signed = rule(table, case)["attestations"]
    ann, bo = table.tokens

    for which, token in [("reason", bo), (said, ann), ("ruling", ann), ("reason", None)]:
        refused(erase(table, case, which, token), 403)
    refused(erase(table, case, "other", ann), 404)
    for which, token in [("reason", ann), (said, table.host_token), ("ruling", table.host_token)]:
        left = ok(erase(table, case, which, token))

    assert (left["reason"], left["statements"][0]["text"], left["ruling_reason"]) == (None, None, None)
    assert (left["attestations"], left["status"]) == (signed, "upheld")
