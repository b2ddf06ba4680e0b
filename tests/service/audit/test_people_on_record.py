"""The people's events and signed commands, from a table to its record, its evidence and another server."""

import pytest

from events.record.verifying import verify_record
from service.store import keys
from tests.support.api import bearing, ok, refused
from tests.support.disputes import PASS, audit, bid, dispute, faults, pass_to_the_end, record, visitor, words
from tests.support.library import guest, send
from tests.support.people_games import rechained
from tests.support.records import STRANGER, verdict
from tests.support.seating import MINUTE
from tests.support.signing import KEYS, keyed_table, move_signed
from tests.support.workers import run_job


@pytest.fixture
def intruded(api, ctx, wait):
    """Ann has let a device into Bo's seat, and it has moved. Also Bo's receipt of that time."""
    table = keyed_table(api, "blackrock-city", 2)
    move_signed(table, 0, bid(1))
    asked = ok(api.post(f"{table.path}/seats/1/requests"), 201)
    ok(api.post(f"{table.path}/seat-requests/{asked['id']}/agreement", token=table.tokens[0]))
    wait(5 * MINUTE)
    run_job(ctx, "waits", table)
    kept = {"table": table.id, "receipts": [table.view(1)["receipt"]]}
    ok(api.post(f"{table.path}/moves", {"move": PASS, "prompt": table.view(1)["prompt"]}, asked["token"]))
    return table, kept


def finish(table):
    while (view := table.view())["status"] == "playing":
        move_signed(table, view["waiting_for"][0], PASS)
    return record(table)


def test_the_audit_the_result_the_dispute_and_the_record_all_tell_of_an_admission(app, intruded):
    table, kept = intruded
    said = "Another device was let into Bo’s seat after move 1, on the word of Ann."
    case = dispute(table, 1, table.events()[-1]["seq"])
    assert case["made_by"]["admitted"] == [said]
    assert said in words(visitor(app).get(f"{table.path}/disputes/{case['id']}"))
    report = verify_record(finish(table), kept)
    assert report.to_json()["cautions"] == audit(table)["cautions"]
    assert [(one.kind, one.seat) for one in report.cautions] == [("device_admitted", 1), ("unsigned", 1)]
    for page in (table.path, f"{table.path}/audit"):
        assert said in words(visitor(app).get(page))
    assert "passes every check" not in words(visitor(app).get(f"{table.path}/audit"))


def test_the_library_marks_such_a_game_and_no_ordinary_one(api, app, intruded):
    for table, is_marked in ((intruded[0], True), (keyed_table(api, "blackrock-city", 2), False)):
        finish(table)
        page = visitor(app, table, table.tokens[0]).get("/library").text
        card = page.partition(f'id="game-{table.id}"')[2].partition('class="past-game"')[0]
        assert (bool(card), "things to know" in card) == (True, is_marked)


def test_a_receipt_shows_that_it_was_stripped(ctx, intruded):
    table, kept = intruded
    whole = finish(table)
    rest = [one for one in whole["people"] if one["fact"]["type"] != "DeviceAdmitted"]
    stripped = ctx.signer.seal(rechained(whole, rest))
    assert verify_record(stripped).ok
    assert verdict(verify_record(stripped, kept))[0] == "receipts"


def test_an_import_keeps_them_and_the_games_own_server_can_make_a_stripped_copy_good(club, intruded):
    whole = finish(intruded[0])
    stripped = STRANGER.seal({name: value for name, value in whole.items() if name != "people"})
    path = f"/tables/{ok(send(club, stripped, guest(club)), 201)['id']}"
    assert "people" not in ok(club.get(f"{path}/record"))
    for copy in (whole, STRANGER.seal(rechained(whole, whole["people"][:3]))):
        ok(send(club, copy, guest(club)))
        assert ok(club.get(f"{path}/record"))["people"] == whole["people"]
    assert ok(club.get(f"{path}/audit"))["cautions"] == audit(intruded[0])["cautions"]


def test_the_audit_finds_a_change_to_the_stored_people(api, ctx):
    table = api.table("blackrock-city", 2)
    pass_to_the_end(table)
    stream = keys.people(table.id)
    entries = ctx.redis.xrange(stream)
    ctx.redis.delete(stream)
    for number, fields in entries:
        ctx.redis.xadd(stream, {"event": fields[b"event"].replace(b'"at":1', b'"at":2')}, number)
    assert faults(audit(table)) == {"people": None}


def test_a_program_signs_a_hand_over_its_end_and_a_resignation(api, club):
    table = keyed_table(api, "blackrock-city", 2)

    def sent(method, path, command, key=KEYS[1], **body):
        signed = key.signed(table.view(1), command | {"seat": 1}, "command")
        headers = bearing(table.tokens[1])
        return api.http.request(method, table.path + path, json=body | {"signed": signed}, headers=headers)

    ok(sent("PUT", "/seats/1/bot", {"type": "hand_over", "bot": "easy", "by_host": False}, bot="easy"))
    ok(sent("DELETE", "/seats/1/bot", {"type": "hand_over", "bot": None, "by_host": False}))
    refused(sent("POST", "/resign", {"type": "resign"}, KEYS[0]), 400)
    ok(sent("POST", "/resign", {"type": "resign"}))
    ok(api.post(f"{table.path}/abandon", token=table.tokens[0]))
    whole = record(table)
    assert (len(whole["signed_commands"]), "signed_moves" in whole, whole["version"]) == (3, False, 1)
    assert verify_record(whole).to_json()["cautions"] == audit(table)["cautions"] == []
    again = ok(club.get(f"/tables/{ok(send(club, whole, guest(club)), 201)['id']}/record"))
    assert again["signed_commands"] == whole["signed_commands"]
