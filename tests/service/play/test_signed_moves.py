"""Signatures over the API: stored with their move, secret until the end, and carried by records."""

import pytest

from events.record.verifying import verify_record
from service.store import keys
from tests.support.api import ok, refused
from tests.support.disputes import HOURGLASS, PASS, bid, pass_to_the_end, record, visitor
from tests.support.library import guest, send
from tests.support.records import SERVER, STRANGER
from tests.support.signing import (
    KEYS,
    PHONE,
    entry,
    evidence,
    kept_by,
    keyed_game,
    keyed_table,
    move_signed,
    own_moves,
    signatures,
    signed_record,
)

ELSEWHERE = keyed_game("blackrock-city", 2, seed=2)


@pytest.fixture
def table(api):
    return keyed_table(api, "blackrock-city", 2)


def test_signed_unsigned_and_further_devices_moves_all_reach_the_record(table):
    move_signed(table, 0, bid(2))
    move_signed(table, 1, PASS, PHONE)
    pass_to_the_end(table)
    exported = record(table)
    first, second, *rest = (event for event in exported["events"] if "move" in event["data"])
    assert exported["version"] == 1
    assert [(one["event"], one.get("public_key")) for one in exported["signed_moves"]] == [
        (first["seq"], None),
        (second["seq"], PHONE.public),
    ]
    check = verify_record(exported)["signed_moves"]
    assert check.ok
    assert [one["by"] for one in check.not_signed] == ["device", *["unsigned"] * len(rest)]


def test_a_wrong_signature_is_a_400_and_stores_nothing(table):
    old = table.view(0)
    move_signed(table, 0, bid(2))
    view = move_signed(table, 1, PASS) and table.view(0)
    right = KEYS[0].signed(view, PASS)
    for wrong, words in [
        (KEYS[0].signed(view, bid(1)), "does not fit"),
        (KEYS[1].signed(view, PASS), "does not fit"),
        (right | {"public_key": PHONE.public}, "does not fit"),
        (right | {"signature": right["signature"] + "\n"}, "does not fit"),
        (KEYS[0].signed(old, PASS), "this prompt"),
        (right | {"seq": view["seq"] + 1}, "this prompt"),
        (right | {"signature": "beef"}, "signed.signature"),
        (right | {"public_key": "ed25519:"}, "signed.public_key"),
    ]:
        assert words in refused(table.send(0, PASS, signed=wrong), 400)["message"]
    assert table.view()["seq"] == view["seq"]
    table.move(0, PASS, signed=right)


def test_a_view_that_a_rival_has_overtaken_within_the_prompt_can_be_signed(table):
    view = table.view(0)
    table.move(1, HOURGLASS)
    table.move(0, PASS, signed=KEYS[0].signed(view, PASS))


def test_a_seat_without_a_key_signs_with_a_further_one_in_either_spelling(api):
    table = api.table("blackrock-city", 2)
    signed = PHONE.signed(table.view(0), PASS)
    assert "public_key" in refused(table.send(0, PASS, signed=signed), 400)["message"]
    table.move(0, PASS, signed=signed | {"public_key": PHONE.hex})
    pass_to_the_end(table)
    assert record(table)["signed_moves"][0]["public_key"] == PHONE.public


def test_a_repeated_request_stores_its_signature_once(table, ctx):
    view = table.view(0)
    for _ in range(2):
        table.move(0, bid(2), prompt=view["prompt"], key="once", signed=KEYS[0].signed(view, bid(2)))
    assert ctx.redis.hlen(keys.signed_moves(table.id)) == 1


def test_no_answer_holds_a_signature_while_the_game_runs(table, app, api):
    signed = KEYS[0].signed(table.view(0), bid(2))
    answers = [table.send(0, bid(2), signed=signed)]
    answers.append(api.post(f"{table.path}/disputes", {"seq": 6, "reason": "Not me."}, table.tokens[0]))
    for part in ("", "/events", "/audit", "/disputes", "/refusals", "/record"):
        answers += [api.get(table.path + part, token) for token in (None, table.host_token, *table.tokens)]
    browser = visitor(app, table, table.host_token, table.tokens[1])
    for part in ("", "/audit", "/replay", f"/disputes/{ok(answers[1], 201)['id']}"):
        answers.append(browser.get(f"{table.path}{part}?seat=1"))
        assert answers[-1].status_code == 200
    assert not any(signed["signature"] in answer.text for answer in answers)


def exported_from(club, answer):
    return ok(club.get(f"/tables/{answer.json()['id']}/record"))


def test_an_evidence_file_is_imported_and_its_signatures_exported_again(club):
    whole = signed_record(ELSEWHERE)
    answer = send(club, evidence(whole, kept_by(ELSEWHERE, 0, [5])), guest(club))
    assert answer.status_code == 201
    assert exported_from(club, answer)["signed_moves"] == whole["signed_moves"]


def test_an_evidence_file_that_contradicts_its_record_is_not_imported(club):
    answer = send(club, evidence(signed_record(ELSEWHERE, []), kept_by(ELSEWHERE)), guest(club))
    assert "Who moved" in refused(answer, 422)["message"]


def test_a_later_copy_makes_good_a_stripped_import_but_a_stranger_adds_no_key(club):
    def after(entries, sealer):
        copy = sealer.seal(signed_record(ELSEWHERE, entries))
        return exported_from(club, send(club, copy, guest(club))).get("signed_moves")

    further = [entry(ELSEWHERE, own_moves(ELSEWHERE)[0], PHONE)]
    assert after([], STRANGER) is after(further, STRANGER) is None
    assert after(further, SERVER) == further
    assert after(signatures(ELSEWHERE), STRANGER) == after(further, SERVER) == signatures(ELSEWHERE)
