"""Records as editors save them, and as they are when something has gone wrong: by the API and by the page."""

import io
import json
from html import unescape

import pytest

from events.record.building import import_id
from service.http.uploads import UPLOAD_BYTES
from tests.support.api import bearing, ok, refused
from tests.support.library import foreign_record, guest, notes_at, send
from tests.support.records import SERVER, forged, replaced

NOTE = {"seq": 4, "text": "Blåbær\n🐟", "author": "Åse"}


def record():
    return foreign_record(annotations=[NOTE])


def text(document=None, **style):
    return json.dumps(document or record(), **{"ensure_ascii": False, "indent": 2} | style)


def upload(club, content, **headers):
    form = {"record": (io.BytesIO(content), "game.json")}
    return club.browser().post("/library/import", data=form, headers=headers)


SAVED_AS = {
    "with a BOM": lambda: text().encode("utf-8-sig"),
    "UTF-16": lambda: text().encode("utf-16"),
    "UTF-16 without a BOM": lambda: text().encode("utf-16-be"),
    "with CRLF": lambda: text().replace("\n", "\r\n").encode(),
    "by Notepad": lambda: text().replace("\n", "\r\n").encode("utf-16"),
    "with tabs": lambda: text(indent="\t").encode(),
    "with sorted keys": lambda: text(sort_keys=True).encode(),
    "as ASCII on one line": lambda: text(ensure_ascii=True, indent=None).encode(),
}


@pytest.mark.parametrize("saved", SAVED_AS)
def test_a_record_reads_the_same_however_it_was_saved(club, other_club, saved):
    content, table_id = SAVED_AS[saved](), import_id(record())
    assert ok(send(club, content, guest(club)), 201)["id"] == table_id
    assert "The game is imported." in upload(other_club, content).text
    for server in (club, other_club):
        assert ok(server.get(f"/tables/{table_id}"))["names"] == ["Ann", "Søren 🐟"]
        [note] = notes_at(server, table_id)
        assert NOTE.items() <= note.items()


def with_a_better_score():
    events = record()["events"]
    return forged(record(), replaced(events, (len(events) - 1, "data", "result", "scores", 0), 99))


FAULTY = {
    "empty": (lambda: b"", 400, "empty"),
    "cut off": (
        lambda: "\n".join(text().splitlines()[:40]).encode(),
        400,
        "cut off: it stops in the middle, on line 40",
    ),
    "a web page": (lambda: b"<!doctype html>", 400, "web page"),
    "other JSON": (lambda: b"[1]", 400, "not a Timeglas record"),
    "newer": (lambda: record() | {"version": 3}, 400, "newer format (3)"),
    "no seed": (lambda: replaced(record(), ["seed"], ...), 400, "“seed” is missing"),
    "an altered event": (
        lambda: replaced(record(), ("events", 6, "at"), 5),
        422,
        "Event 7 is not as it was written",
    ),
    "events cut": (lambda: record() | {"events": record()["events"][:4]}, 422, "event 5 and all after it"),
    "an altered name": (lambda: replaced(record(), ("names", 0), "Eve"), 422, "The seal is broken"),
    "a forged score": (with_a_better_score, 422, "scores[0]"),
    "a blank name": (lambda: foreign_record(names=["Ann", " "]), 422, "names[1]"),
    "a name of two lines": (lambda: foreign_record(names=["A\nnn", "Bo"]), 422, "names[0]"),
    "a long name": (lambda: foreign_record(names=["Ann", "o" * 41]), 422, "names[1]"),
    "a long last note": (
        lambda: foreign_record(annotations=[NOTE, NOTE | {"text": "x" * 2001}]),
        422,
        "annotations.1",
    ),
    "a blank author": (
        lambda: foreign_record(annotations=[NOTE | {"author": "\u200b"}]),
        422,
        "annotations.0",
    ),
    "a bad dispute": (
        lambda: SERVER.seal(record() | {"disputes": [{"seq": 4, "seat": 7}]}),
        422,
        "disputes.0",
    ),
    "just too large": (lambda: b" " * (UPLOAD_BYTES + 1), 413, "limit of 4 MB"),
    "far too large": (lambda: b" " * (UPLOAD_BYTES + 100_000), 413, "limit of 4 MB"),
}


@pytest.mark.parametrize("fault", FAULTY)
def test_a_faulty_record_is_refused_with_its_cause_and_nothing_is_stored(club, fault):
    make, status, cause = FAULTY[fault]
    made, token = make(), guest(club)
    content = made if isinstance(made, bytes) else text(made).encode()
    ok(club.get("/server"))
    before = club.everything()
    assert cause in refused(send(club, content, token), status)["message"]
    page = upload(club, content)
    assert (page.status_code, cause in unescape(page.text)) == (status, True)
    assert club.everything() == before


def test_a_record_as_large_as_the_limit_is_taken(club):
    content = text().encode().ljust(UPLOAD_BYTES)
    ok(send(club, content, guest(club)), 201)
    assert "here already" in upload(club, content).text


def test_a_body_that_is_said_to_be_too_large_is_not_read(club):
    body = io.BytesIO(b"{}")
    answer = club.browser().post(
        "/api/v1/records",
        input_stream=body,
        headers=bearing(guest(club)),
        environ_overrides={"CONTENT_LENGTH": str(10**10)},
    )
    assert (answer.status_code, body.tell()) == (413, 0)


def test_the_page_tells_of_a_failed_check_in_danish(club):
    content = text(replaced(record(), ("names", 0), "Eve")).encode()
    shown = upload(club, content, **{"Accept-Language": "da"}).text
    assert "intet blev importeret" in shown
    assert "seal" not in shown.partition("<main")[2]


def test_the_page_asks_for_a_file(club):
    answer = club.browser().post("/library/import")
    assert (answer.status_code, "Choose a record file" in answer.text) == (400, True)
