"""Variations in records, and a record of a game that is here already."""

import io
import json

import pytest

from events.record.verifying import verify_record
from tests.support.api import Table, bearing, ok, refused
from tests.support.library import annotate, annotate_line, bid, ended_table, guest, notes_at, send, vary
from tests.support.long_games import long_record
from tests.support.records import STRANGER, replaced


@pytest.fixture
def table(club):
    return ended_table(club)


def export(table):
    return ok(table.api.get(f"{table.path}/record"))


def rewrite(table, note, text):
    ok(
        table.api.http.put(
            f"{table.path}/annotations/{note['id']}", json={"text": text}, headers=bearing(table.tokens[0])
        )
    )


def texts(club, table_id):
    return [note["text"] for note in notes_at(club, table_id)]


def lines_at(club, table_id):
    lines = ok(club.get(f"/tables/{table_id}/variations"))["variations"]
    return [(one["title"], len(one["moves"]), [note["text"] for note in one["annotations"]]) for one in lines]


def upload(browser, record, **fields):
    file = io.BytesIO(json.dumps(record).encode()), "game.json"
    return browser.post(
        "/library/import", data={"record": file, **fields}, headers={"HX-Request": "true"}
    ).text


def test_shared_variations_travel_and_a_longer_or_shorter_one_follows(table, other_club):
    assert "variations" not in export(table)
    line, importer = vary(table, table.tokens[0], 3, "Lower", [(0, bid(1))]), guest(other_club)
    annotate_line(table, table.tokens[0], line, 1, "Cheaper")
    record = export(table)
    assert verify_record(record).ok
    made = ok(send(other_club, record, importer), 201)
    assert (made["notes_added"], made["variations_added"]) == (1, 1)
    assert export(Table(other_club, made["id"]))["variations"] == record["variations"]

    more = {"moves": [{"seat": 1, "move": bid(3)}]}
    ok(table.api.post(f"{table.path}/variations/{line['id']}/moves", more, table.tokens[0]))
    annotate_line(table, table.tokens[0], line, 2, "Outbid")
    assert ok(send(other_club, export(table), importer))["corrected"] == 1
    assert lines_at(other_club, made["id"]) == [("Lower", 2, ["Cheaper", "Outbid"])]

    shorter, address = {"moves": line["moves"]}, f"{table.path}/variations/{line['id']}"
    ok(table.api.http.put(address, json=shorter, headers=bearing(table.tokens[0])))
    done = ok(send(other_club, export(table), importer))
    assert (done["corrected"], done.get("uncorrected", 0)) == (1, 0)
    assert lines_at(other_club, made["id"]) == [("Lower", 1, ["Cheaper"])]


def test_an_illegal_variation_stores_nothing(table, other_club):
    vary(table, table.tokens[0], 3, "Lower", [(0, bid(1))])
    record, token = export(table), guest(other_club)
    wrong = STRANGER.seal(replaced(record, ("variations", 0, "moves", 0, "seat"), 1))
    assert "variations.0" in refused(send(other_club, wrong, token), 422)["message"]
    assert other_club.redis.keys("*table*") == []


def test_a_note_is_corrected_by_its_importer_and_by_nobody_else(table, club, other_club):
    note, first = annotate(table, table.tokens[0], 3, "Tpyo"), guest(other_club)
    copy_id = ok(send(other_club, older := export(table), first), 201)["id"]
    rewrite(table, note, "Typo")
    assert ok(send(other_club, export(table), guest(other_club)))["uncorrected"] == 1
    assert texts(other_club, copy_id) == ["Tpyo"]
    assert ok(send(other_club, export(table), first))["corrected"] == 1
    assert ok(send(other_club, older, first))["uncorrected"] == 1
    assert texts(other_club, copy_id) == ["Typo"]
    assert "Tpyo" not in other_club.everything()

    forged = STRANGER.seal(replaced(export(table), ("annotations", 0, "text"), "Not her words"))
    assert "The one here was kept" in upload(club.browser(table, table.host_token), forged)
    assert texts(club, table.id) == ["Typo"]


def test_the_page_lists_a_game_that_is_here_or_says_why_not(table, other_club):
    record, first, second = export(table), other_club.browser(), other_club.browser()
    first.get("/")
    assert "The game is imported." in upload(first, record)
    answer = upload(second, record, listed="1")
    assert all(words in answer for words in ("The game was not listed", "will not see it in your library"))
    assert "notice good" not in answer + upload(first, record)
    assert ok(other_club.get("/library"))["games"] == []
    assert "It is now listed" in upload(first, record, listed="1")
    assert len(ok(other_club.get("/library"))["games"]) == 1


def test_many_long_notes_are_all_added(club):
    table_id = ok(send(club, long_record(2000), guest(club)), 201)["id"]
    assert ok(send(club, long_record(2000, notes=300, length=1000), guest(club)))["notes_added"] == 300
    assert len(notes_at(club, table_id)) == 300
