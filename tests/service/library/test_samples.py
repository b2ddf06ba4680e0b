import json
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files

import pytest

from events.games import GAMES
from events.record.building import history_of
from events.record.verifying import verify_record
from service.audit import disputes
from service.context import Context
from service.library.samples import add_samples
from service.ops.upkeep.deleting import delete_table
from tests.samples.remake import CREDIT, SAMPLES, notes_on
from tests.support.api import Table, ok, refused
from tests.support.library import guest, notes_at, send
from tests.support.records import STRANGER

pytestmark = pytest.mark.slow


def shipped(game):
    return json.loads(files("service.library.samples").joinpath(f"{game}.json").read_bytes())


def samples_in(api):
    return {
        game["game"]: game
        for game in ok(api.get("/library", player="bot", notes=True))["games"]
        if "sample" in game["marks"]
    }


@pytest.mark.parametrize("game", GAMES)
def test_a_sample_was_played_by_bots_and_its_notes_follow_from_its_positions(game):
    record = shipped(game)
    assert verify_record(record).ok
    assert {event["data"]["by"] for event in record["events"] if "move" in event["data"]} == {"bot"}
    assert all(name.startswith("Bot ") for name in record["names"])
    assert {note["author"] for note in record["annotations"]} == {CREDIT}
    true_notes = notes_on(history_of(record), SAMPLES[game].LESSONS)
    assert len(true_notes) >= 8
    assert {(n["seq"], n["text"]) for n in record["annotations"]} == {
        (n["seq"], n["text"]) for n in true_notes
    }


def test_the_blackrock_city_sample_has_a_ruling_on_a_late_bid():
    record = shipped("blackrock-city")
    [dispute] = record["disputes"]
    refusal, ruling = dispute["attestations"]
    deadline = history_of(record).until(dispute["seq"] - 1).table.hourglass_deadline
    assert record["events"][dispute["seq"] - 1]["type"] == "HourglassRanOut"
    assert (refusal["move"]["type"], refusal["arrived"] - deadline, ruling["verdict"]) == (
        "bid",
        412,
        "rejected",
    )


def test_the_samples_dispute_is_whole_once_it_is_added(club):
    add_samples(club.ctx)
    table_id = samples_in(club)["blackrock-city"]["id"]
    [case] = disputes.cases(club.ctx, club.ctx.store.load(table_id))
    assert (case.is_whole, case.status, len(case.refusals)) == (True, "rejected", 1)
    assert ok(club.get(f"/tables/{table_id}/audit"))["ok"]


def test_a_server_starts_with_its_samples(remote):
    assert samples_in(remote).keys() == GAMES.keys()


def test_samples_are_added_once_even_by_servers_that_start_together(club):
    with ThreadPoolExecutor(3) as pool:
        list(pool.map(add_samples, [Context(club.ctx.settings) for _ in range(3)]))
    assert len(ok(club.get("/library"))["games"]) == len(GAMES)
    front = club.browser().get("/").text
    assert all(f"/tables/{sample['id']}/replay" in front for sample in samples_in(club).values())

    deleted = samples_in(club)["blackrock-city"]["id"]
    delete_table(club.ctx, deleted)
    add_samples(Context(club.ctx.settings))
    assert list(samples_in(club)) == ["mare-balticum"]
    assert deleted not in club.browser().get("/").text


def test_a_sample_is_labelled_and_closed_to_guests_notes(club):
    add_samples(club.ctx)
    table_id, token, record = samples_in(club)["blackrock-city"]["id"], guest(club), shipped("blackrock-city")
    for page in ("", "/replay"):
        assert "A sample game." in club.browser().get(f"/tables/{table_id}{page}").text
    refused(club.post(f"/tables/{table_id}/annotations", {"seq": 3, "text": "I was here"}, token), 403)
    scribbled = STRANGER.seal(record | {"annotations": [{"seq": 3, "text": "I was here"}]})
    assert ok(send(club, scribbled, token))["notes_refused"]
    assert len(notes_at(club, table_id)) == len(record["annotations"])


def test_anyone_can_ask_what_if_of_a_sample(club):
    add_samples(club.ctx)
    table_id = samples_in(club)["blackrock-city"]["id"]
    branch = Table(club, ok(club.post(f"/tables/{table_id}/branches", {"seq": 13}, guest(club)), 201)["id"])
    for name in ("Ann", "Bo", "Cy"):
        branch.sit(name)
    assert branch.view()["state"]["towns"] == Table(club, table_id).view(at=13)["state"]["towns"]
    assert "sample" not in club.browser().get(branch.path).text.partition("<main")[2]
