"""A ruling stands, and so does all that led to it."""

import copy
from dataclasses import replace

import pytest

from events.errors import Conflict, Forbidden, TooMany
from events.people.disputes import erase_words
from events.record.verifying import verify_record
from service.audit import disputes as service
from service.audit.operator import issue_link
from service.play import people
from service.store import keys
from tests.support.api import ok, refused
from tests.support.disputes import (
    audit,
    bandits,
    bid,
    consent,
    dispute,
    disputes,
    erase,
    faults,
    imported,
    late_bid,
    pass_to_the_end,
    playing_host,
    record,
    refusals,
    rule,
    rule_as,
    say,
    send_ruling,
    signed_elsewhere,
    visitor,
    words,
)
from tests.support.records import STRANGER


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 2)


@pytest.fixture
def ann(app, table):
    """The browser of a host who plays."""
    return visitor(app, table, table.host_token, table.tokens[0])


def page(client, table, case):
    return words(client.get(f"{table.path}/disputes/{case['id']}"))


@pytest.mark.parametrize("again_by", [0, 1])
def test_a_rejected_complaint_is_not_upheld_by_raising_it_again(app, table, ctx, skip_time, again_by):
    _, expiry = late_bid(table, skip_time)
    rule(table, dispute(table, 0, expiry), "rejected", token=issue_link(ctx))
    again = dispute(table, again_by, expiry, "Once more.")

    assert "final" in refused(send_ruling(table, again), 409)["message"]

    assert bandits(table, 0) == 7
    shown = page(visitor(app, table, table.host_token), table, again)
    assert "Related disputes Ann disputes move 2 rejected" in shown
    assert "has been rejected before" in shown
    assert "Uphold" not in shown
    player = visitor(app, table, table.tokens[again_by])
    assert "Send the dispute" not in words(player.get(f"{table.path}/disputes/new?seq={expiry}"))
    assert rule(table, again, "rejected")["status"] == "rejected"


def test_nor_by_agreeing_to_a_proposal_that_was_waiting(table, ctx, skip_time):
    _, expiry = late_bid(table, skip_time)
    first, second = (dispute(table, 0, expiry, reason) for reason in ("One.", "Two."))
    rule_as(ctx, table.id, playing_host(table, 0), second["id"], "upheld", "Mine.")
    rule(table, first, "rejected", token=issue_link(ctx))

    refused(consent(table, disputes(table)[1], 1), 409)

    assert bandits(table, 0) == 7


def test_a_rival_cannot_use_up_the_hearing_of_whoever_lost_the_bandit(table, skip_time):
    _, expiry = late_bid(table, skip_time)
    rule(table, dispute(table, 1, expiry), "rejected")

    rule(table, dispute(table, 0, expiry))

    assert bandits(table, 0) == 8


def test_each_refused_move_is_a_complaint_of_its_own(table):
    table.move(0, bid(2))
    for healthy in (2, 20):
        table.send(1, bid(healthy))
    one, other = (each["id"] for each in refusals(table, 1))
    rule(table, dispute(table, 1, refusal=one), "rejected")

    refused(send_ruling(table, dispute(table, 1, refusal=one)), 409)
    assert rule(table, dispute(table, 1, refusal=other))["status"] == "upheld"


def test_proposals_and_objections_stay_in_the_record_and_in_an_import(api, app, table, ctx):
    case, host = dispute(table, 0, 2), playing_host(table, 0)
    for reason in ("First try.", "Second try."):
        rule_as(ctx, table.id, host, case["id"], "upheld", reason)
        ok(consent(table, disputes(table)[0], 1, agrees=False))
    rule_as(ctx, table.id, host, case["id"], "upheld", "Second try.")
    assert disputes(table)[0]["proposal"]["objected"] == [1], "the same proposal keeps its answers"
    rule(table, case, "rejected", token=issue_link(ctx))
    pass_to_the_end(table)

    kept = record(table)["disputes"][0]["proposals"]

    assert [(one["reason"], one["objected"]) for one in kept] == [("First try.", [1]), ("Second try.", [1])]
    elsewhere = imported(api, signed_elsewhere(record(table)))
    assert record(elsewhere)["disputes"][0]["proposals"] == kept
    for where in (table, elsewhere):
        shown = page(app.test_client(), where, case)
        assert "Ann proposed to uphold the dispute. First try. Bo objected." in shown
        assert "Bo objected to an earlier proposal." in shown
    ok(erase(table, case, kept[0]["id"], table.host_token))
    assert "First try" not in str(record(table))


def test_proposals_are_limited_but_a_ruling_is_not(table, ctx):
    case, host = dispute(table, 0, 2), playing_host(table, 0)
    for number in range(5):
        rule_as(ctx, table.id, host, case["id"], "upheld", f"Try {number}.")

    with pytest.raises(TooMany):
        rule_as(ctx, table.id, host, case["id"], "upheld", "Please.")
    assert len(rule_as(ctx, table.id, host, case["id"], "rejected", "No.").dispute.proposals) == 5


def test_annulment_is_asked_once_with_answers_that_fit(table, ctx, ann):
    pass_to_the_end(table)
    for reason in ("Collusion.", "Really."):
        ann.post(f"{table.path}/annulment", data={"reason": reason})
    (question,) = disputes(table)

    shown = page(ann, table, question)
    assert "Annul the game" in shown
    assert "Let the result stand" in shown
    assert "Uphold" not in shown
    assert "Annul this game" not in words(ann.get(f"{table.path}/audit"))
    rule(table, question, "rejected", token=issue_link(ctx))
    assert "The server’s owner let the result stand." in page(ann, table, question)
    with pytest.raises(Conflict, match="final"):
        service.annul(ctx, table.id, playing_host(table, 0), "Again.")


def test_a_host_who_won_cannot_close_that_question_alone(table, ctx):
    assert 0 in pass_to_the_end(table)["result"]["winners"]
    asked = service.annul(ctx, table.id, playing_host(table, 0), "Just asking.").dispute

    after = rule_as(ctx, table.id, playing_host(table, 0), asked.id, "rejected", "No.")

    assert (after.status, after.dispute.proposal.needs) == ("open", (1,))


def test_to_uphold_that_question_is_to_annul(table, ctx):
    pass_to_the_end(table)
    service.annul(ctx, table.id, playing_host(table, 0), "Collusion.")

    rule(table, disputes(table)[0], token=issue_link(ctx))

    assert table.view()["annulled"]


def test_no_party_erases_anothers_words_ever(table, ctx, ann):
    case, operator = dispute(table, 0, 2, "Mine."), issue_link(ctx)
    say(table, case, table.tokens[1], "You were late.")
    rivals, operators = (said["id"] for said in say(table, case, operator, "I am looking.")["statements"])

    ok(
        table.api.post(
            f"{table.path}/disputes/{case['id']}/ruling", {"verdict": "rejected", "reason": "No."}, operator
        )
    )

    for which in (rivals, operators, "ruling"):
        refused(erase(table, case, which, table.host_token), 403)
    with pytest.raises(Forbidden):
        people.act(
            ctx, table.id, replace(playing_host(table, 0), operates=True), erase_words, case["id"], rivals
        )
    assert page(ann, table, case).count("Erase") == 1
    for which, token in [("reason", table.tokens[0]), (rivals, operator), (rivals, table.tokens[1])]:
        ok(erase(table, case, which, token))

    shown = page(ann, table, case)
    assert "Ann The person who wrote this erased it. Bo The server’s owner erased this text." in shown


def test_once_the_result_stands_no_other_dispute_annuls_the_game(table, ctx, ann):
    pass_to_the_end(table)
    asked = ok(table.api.post(f"{table.path}/annulment", {"reason": "Odd."}, table.host_token), 201)
    operator, other = issue_link(ctx), dispute(table, 1, 2)

    def ruled(case, **ruling):
        return table.api.post(
            f"{table.path}/disputes/{case['id']}/ruling", {"reason": "So.", **ruling}, operator
        )

    ok(ruled(asked, verdict="rejected"))

    assert "the result stands" in refused(ruled(other, verdict="upheld", annuls=True), 409)["message"]
    assert "Uphold and annul" not in page(ann, table, other)
    assert not table.view()["annulled"]


def test_the_operators_list_still_says_that_players_disagree_after_another_proposal(table, ctx, app):
    case = dispute(table, 0, 2)
    rule_as(ctx, table.id, playing_host(table, 0), case["id"], "upheld", "Mine.")
    ok(consent(table, disputes(table)[0], 1, agrees=False))
    rule_as(ctx, table.id, playing_host(table, 0), case["id"], "upheld", "Once more.")

    owner = app.test_client()
    owner.post("/operator", data={"secret": issue_link(ctx)})

    assert (
        "the players disagree" in owner.get("/operator").text.partition(case["id"])[2].partition("</li>")[0]
    )


def test_a_playing_operator_is_told_who_can_rule(table, ctx, ann):
    ann.post("/operator", data={"secret": issue_link(ctx)})
    case = dispute(table, 0, 2)
    rule(table, case)
    ok(consent(table, disputes(table)[0], 1, agrees=False))

    shown = page(ann, table, case)

    assert "only if the owner is not playing at this table" in shown
    assert "You run this server, but you are playing too." in shown


def test_a_ruling_signs_who_raised_the_dispute(table, ctx):
    rule(table, dispute(table, 0, 2), "rejected")
    pass_to_the_end(table)
    forged = copy.deepcopy(record(table))
    forged["disputes"][0]["seat"] = 1

    assert "names another player" in str(verify_record(STRANGER.seal(forged)).failure.detail)
    key = keys.people(table.id)
    entries = ctx.redis.xrange(key)
    ctx.redis.delete(key)
    for number, fields in entries:
        is_raised = b"DisputeRaised" in fields[b"event"]
        ctx.redis.xadd(key, {"event": fields[b"event"].replace(b'"seat":0', b'"seat":1', is_raised)}, number)
    assert faults(audit(table))["attestations"] == 2


def test_a_statement_whose_answer_was_lost_is_stored_once(table, ann):
    case = dispute(table, 0, 2)

    for text in ("Look.", "Look.", "Again."):
        assert (
            ann.post(f"{table.path}/disputes/{case['id']}/statements?seat=0", data={"text": text}).status_code
            == 204
        )

    assert [said["text"] for said in disputes(table)[0]["statements"]] == ["Look.", "Again."]
