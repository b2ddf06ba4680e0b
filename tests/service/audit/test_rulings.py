from concurrent.futures import ThreadPoolExecutor

import msgspec
import pytest

from events.blackrock_city.bandits import Bandits
from events.canonical import canonical
from events.games import GAMES
from events.people.caller import Caller
from events.people.lobby import begin
from events.people.state import People
from events.table.commands import HandOver
from service.audit import disputes as service
from service.audit.operator import issue_link
from service.play import commands, people
from tests.support.api import Table, ok, refused
from tests.support.disputes import (
    HOURGLASS,
    audit,
    bandits,
    bid,
    consent,
    dispute,
    disputes,
    last_expiry,
    late_bid,
    pass_to_the_end,
    playing_host,
    record,
    rule,
    rule_as,
    send_ruling,
)


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 3)


def test_upholding_an_expiry_gives_the_bandit_back_in_the_same_commit(table, ctx, skip_time):
    _, expiry = late_bid(table, skip_time)
    case, history = dispute(table, 0, expiry), table.events()
    version = ctx.store.load(table.id).version
    assert bandits(table, 0) == 7

    ruled = rule(table, case)

    assert (ruled["status"], bandits(table, 0)) == ("upheld", 8)
    assert ctx.store.load(table.id).version == version + 1
    assert table.events()[:-1] == history
    assert [each["kind"] for each in ruled["attestations"]] == ["refusal", "ruling"]
    assert "network" not in str(ruled["attestations"])
    assert audit(table)["ok"]
    table.move(0, bid(6))


def test_a_ruling_is_final_and_a_bandit_comes_back_once(table, skip_time):
    _, expiry = late_bid(table, skip_time)
    cases = [dispute(table, 0, expiry), dispute(table, 1, expiry)]

    with ThreadPoolExecutor(4) as pool:
        statuses = list(pool.map(lambda case: send_ruling(table, case).status_code, cases * 2))

    assert sorted(statuses) == [200, 200, 409, 409]
    assert bandits(table, 0) == 8


def test_nothing_is_given_back_on_a_rejection_or_after_the_end(table, skip_time):
    _, expiry = late_bid(table, skip_time)
    rule(table, dispute(table, 1, expiry), "rejected")
    last = pass_to_the_end(table)["seq"]

    rule(table, dispute(table, 0, expiry))

    assert (table.view()["seq"], bandits(table, 0)) == (last, 7)


def test_only_the_host_and_the_operator_rule(table, ctx):
    case = dispute(table, 0, 2)

    refused(send_ruling(table, case, token=table.tokens[1]), 403)
    assert rule(table, case, token=issue_link(ctx))["attestations"][0]["by"] == "operator"


@pytest.mark.parametrize(
    ("host", "raised_by", "verdict", "needs"),
    [
        (0, 0, "upheld", (1, 2)),
        (0, 1, "upheld", (1, 2)),
        (2, 0, "rejected", (0, 1)),
        (0, 0, "rejected", None),
        (2, 0, "upheld", None),
    ],
    ids=["own dispute", "own bandit", "against a rival", "against oneself", "for a rival"],
)
def test_a_ruling_in_a_playing_hosts_favour_waits(table, ctx, skip_time, host, raised_by, verdict, needs):
    _, expiry = late_bid(table, skip_time)
    case = dispute(table, raised_by, expiry)

    after = rule_as(ctx, table.id, playing_host(table, host), case["id"], verdict, "Because.")

    assert (after.dispute.proposal and after.dispute.proposal.needs) == needs
    assert after.status == ("open" if needs else verdict)
    assert bandits(table, 0) == 7 + (after.status == "upheld")


def test_the_last_agreement_makes_the_ruling(table, ctx, skip_time):
    _, expiry = late_bid(table, skip_time)
    raised = dispute(table, 0, expiry)
    rule_as(ctx, table.id, playing_host(table, 0), raised["id"], "upheld", "Because.")
    (case,) = disputes(table)

    refused(consent(table, case, 0), 403)
    ok(consent(table, case, 1))
    assert ok(consent(table, case, 2, agrees=False))["proposal"]["objected"] == [2]
    assert bandits(table, 0) == 7
    ruling = ok(consent(table, case, 2))["attestations"][-1]

    assert (ruling["seats"], ruling["agreed"], bandits(table, 0)) == ([0], [1, 2], 8)


def test_agreement_does_not_carry_over_to_another_proposal(table, ctx):
    pass_to_the_end(table)
    raised, host = dispute(table, 0, 2), playing_host(table, 0)
    rule_as(ctx, table.id, host, raised["id"], "upheld", "A trifle.")
    (first,) = disputes(table)
    ok(consent(table, first, 1))

    rule_as(ctx, table.id, host, raised["id"], "upheld", "All of it.", annuls=True)

    refused(consent(table, first, 2), 409)
    assert disputes(table)[0]["proposal"]["agreed"] == []
    assert record(table)["disputes"][0]["ruling_reason"] is None


def test_a_host_is_known_by_the_seat_on_their_other_device(app, table):
    phone = app.test_client()
    for token in (table.host_token, table.tokens[0]):
        phone.post(f"{table.path}/claim", data={"secret": token})

    assert rule(table, dispute(table, 0, 2))["proposal"]["needs"] == [1, 2]


def test_bots_have_no_say_but_a_person_whose_seat_a_bot_plays_has(api, ctx):
    from_the_start = api.open_table("blackrock-city", 2)
    from_the_start.sit("Ann")
    ok(api.post(f"{from_the_start.path}/seats", {"bot": "easy"}, from_the_start.host_token), 201)
    handed_over = api.table("blackrock-city", 2)
    commands.command(ctx, handed_over.id, lambda stored: HandOver(1, "easy", by_host=True))

    def status(table):
        case = dispute(table, 0, 2)
        return rule_as(ctx, table.id, playing_host(table, 0), case["id"], "upheld", "Yes.").status

    assert (status(from_the_start), status(handed_over)) == ("upheld", "open")


def test_only_an_ended_game_is_annulled_and_only_once(api, table, ctx):
    case = dispute(table, 0, 2)
    refused(send_ruling(table, case, annuls=True), 409)
    result = pass_to_the_end(table)["result"]
    refused(send_ruling(table, case, "rejected", annuls=True), 400)
    refused(api.post(f"{table.path}/annulment", {"reason": "Collusion."}, table.tokens[0]), 403)

    annulled = ok(api.post(f"{table.path}/annulment", {"reason": "Collusion."}, table.host_token), 201)

    assert [(each["kind"], each["annuls"]) for each in annulled["attestations"]] == [("ruling", True)]
    assert ctx.store.load(table.id).roster.annulled
    assert table.view()["result"] == result
    assert (table.view()["annulled"], table.view(at=2)["annulled"]) == (True, False)
    refused(send_ruling(table, case, annuls=True), 409)


def test_a_host_may_annul_their_own_win_but_not_their_loss(table, ctx):
    table.move(0, bid(1))
    (winner,) = pass_to_the_end(table)["result"]["winners"]

    assert not service.annul(ctx, table.id, playing_host(table, (winner + 1) % 3), "Unfair.").annuls
    assert service.annul(ctx, table.id, playing_host(table, winner), "Unfair.").annuls


def test_any_event_of_an_expirys_step_stands_for_the_expiry(api, ctx, skip_time):
    # Ann has one bandit, so that losing it makes her pass in the same step.
    game = GAMES["blackrock-city"]
    position = msgspec.to_builtins(ctx.store.load(api.table(game.id, 2).id).table.state)
    position["gangs"][0]["home"] = msgspec.to_builtins(Bandits(healthy=1))
    blank = people.blank_table(ctx, game, 2, {}, msgspec.json.decode(canonical(position)))
    branch = people.open_table(ctx, blank, Caller.holding("host"), lambda draft: begin(draft, People()))
    table = Table(api, branch.id, "host")
    table.sit("Ann")
    table.sit("Bo")
    skip_time(table.move(1, HOURGLASS)["deadlines"]["hourglass"])
    commands.apply_deadlines(ctx, table.id)
    expiry = last_expiry(table)

    assert rule(table, dispute(table, 0, expiry + 1))["seq"] == expiry
    assert bandits(table, 0) == 1
