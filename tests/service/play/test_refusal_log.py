import io
import json

import pytest
from redis import RedisError

from events.signing import attestation_message, is_signed
from service.play.commands import apply_deadlines
from service.play.refusal_log import REFUSALS_A_SEAT
from tests.support.api import bearing, refused
from tests.support.disputes import HOURGLASS, PASS, bid, late_bid, pass_to_the_end, refusals


@pytest.fixture
def table(api):
    return api.table("blackrock-city", 2)


def test_a_late_bid_is_logged_and_signed(table, ctx, skip_time):
    deadline, expiry = late_bid(table, skip_time, clicked_at=1234)

    (logged,) = refusals(table, 0)

    signed = logged["attestation"]
    assert is_signed(attestation_message(signed), signed["signature"], ctx.signer.public_key)
    assert {
        name: signed[name] for name in ("kind", "table", "seat", "seq", "move", "arrived", "clicked")
    } == {
        "kind": "refusal",
        "table": table.id,
        "seat": 0,
        "seq": expiry,
        "move": bid(2),
        "arrived": deadline + 212,
        "clicked": 1234,
    }
    assert logged["finding"]["text"] == "The move by Ann arrived 212 ms after the deadline."


def test_a_bid_on_the_deadline_is_late(table, skip_time):
    late_bid(table, skip_time, late=0)

    finding = refusals(table, 0)[0]["finding"]
    assert (finding["kind"], finding["ms"]) == ("late", 0)
    assert "very millisecond" in finding["text"]


def test_a_timely_bid_that_nobody_waited_for_is_not_called_late(table, ctx, skip_time, monkeypatch):
    deadline, prompt = table.move(1, HOURGLASS)["deadlines"]["hourglass"], table.view(0)["prompt"]
    cached = ctx.store.cached

    def overtaken(table_id):
        monkeypatch.setattr(ctx.store, "cached", cached)
        skip_time(deadline + 20)
        apply_deadlines(ctx, table_id)
        return cached(table_id)

    skip_time(deadline - 30)
    monkeypatch.setattr(ctx.store, "cached", overtaken)

    assert table.send(0, bid(2), prompt).status_code == 409
    finding = refusals(table, 0)[0]["finding"]
    assert finding["kind"] == "lost_race"
    assert -100 < finding["ms"] <= -30


def test_a_body_that_is_held_back_has_not_arrived(table, app, skip_time):
    deadline, prompt = table.move(1, HOURGLASS)["deadlines"]["hourglass"], table.view(0)["prompt"]
    body = json.dumps({"move": bid(2), "prompt": prompt}).encode()

    class Dawdling(io.BytesIO):
        def readinto(self, buffer):
            skip_time(deadline + 900)
            return super().readinto(buffer)

    skip_time(deadline - 30)
    app.test_client().post(
        f"/api/v1{table.path}/moves", input_stream=Dawdling(body), headers=bearing(table.tokens[0])
    )

    assert refusals(table, 0)[0]["finding"]["kind"] == "late"


def test_an_illegal_move_is_logged_with_its_rule(table):
    refused(table.send(0, bid(9)), 422)

    (logged,) = refusals(table, 0)
    assert logged["attestation"]["rule"] == "BC-4"
    assert logged["finding"]["details"] == ["The server said: “You do not have those bandits at home.”"]


def test_a_repeated_click_was_overtaken_by_the_first(table):
    prompt = table.view(0)["prompt"]
    table.move(0, bid(1))
    refused(table.send(0, bid(1), prompt), 409)

    assert refusals(table, 0)[0]["finding"]["kind"] == "overtaken"


def test_an_attestation_holds_no_words_from_the_request(table):
    refused(table.send(0, PASS, "Bo is a cheat", key="so there"), 409)

    logged = json.dumps(refusals(table, 0))
    assert '"prompt": null' in logged
    assert "cheat" not in logged
    assert "so there" not in logged


@pytest.mark.parametrize("claim", ["soon", -1, 1.5, 2**60])
def test_a_claim_must_be_a_time(table, claim):
    assert "clicked_at" in refused(table.send(0, PASS, clicked_at=claim), 400)["message"]


def test_rivals_notice_nothing_until_the_end(table, ctx):
    def observed():
        return ctx.store.load(table.id).version, table.view(1) | {"now": 0}, table.events(1)

    before = observed()
    refused(table.send(0, bid(9)), 422)

    assert observed() == before
    assert refusals(table, 1) == refusals(table) == []
    pass_to_the_end(table)
    assert len(refusals(table)) == 1


def test_a_seat_keeps_its_latest_and_cannot_push_out_anothers(table):
    refused(table.send(1, PASS), 422)
    prompt = table.view(0)["prompt"]
    for number in range(9, 9 + REFUSALS_A_SEAT + 2):
        table.send(0, bid(number), prompt)

    kept = [each["attestation"]["move"]["healthy"] for each in refusals(table, 0)]
    assert kept == list(range(11, 11 + REFUSALS_A_SEAT))
    assert len(refusals(table, 1)) == 1


def test_a_failure_to_log_does_not_change_the_answer(table, ctx, monkeypatch):
    def fail(*arguments, **options):
        raise RedisError

    monkeypatch.setattr(ctx.side_store, "write", fail)

    assert refused(table.send(0, bid(9)), 422)["rule"] == "BC-4"
    assert refusals(table, 0) == []


def test_an_accepted_move_is_one_call_to_redis(table, ctx, skip_time, monkeypatch):
    view, calls, execute = table.view(0), [], ctx.redis.execute_command
    skip_time(view["now"])
    monkeypatch.setattr(ctx.redis, "execute_command", lambda *a, **k: calls.append(a[0]) or execute(*a, **k))

    table.move(0, PASS, prompt=view["prompt"], clicked_at=view["now"])

    assert calls == ["EVALSHA"]
