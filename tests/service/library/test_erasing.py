import threading

import pytest

from events.people.caller import Caller
from events.record.verifying import verify_record
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.own_redis import own_redis
from service.play import chat
from service.store import aof_rewrite, keys
from tests.support.api import bearing, ok, refused
from tests.support.library import Club, annotate, ended_table, guest, send
from tests.support.servers import running_redis, wait_until

NAME = "Quillemot"


def erase(table, token, seat):
    return table.api.http.delete(f"{table.path}/names/{seat}", headers=bearing(token))


def say(club, table, text):
    stored = club.ctx.store.load(table.id)
    return chat.say(club.ctx, stored, Caller.holding(table.tokens[0]), stored.roster.players[0].id, text)


def test_a_player_erases_their_own_name_and_the_host_anyones(club):
    table = club.table("blackrock-city", 3, ("Ann", "Bo", "Anon 1"))
    for stranger in (None, guest(club), table.tokens[1]):
        refused(erase(table, stranger, 0), 403)
    refused(erase(table, table.host_token, 3), 404)
    for _ in range(2):
        assert ok(erase(table, table.tokens[0], 0))["names"] == ["Anon 2", "Bo", "Anon 1"]
    assert ok(erase(table, table.host_token, 1))["names"] == ["Anon 2", "Anon 3", "Anon 1"]
    assert table.play()["status"] == "finished"


def test_an_erased_name_leaves_the_store_the_pages_and_later_exports(club, other_club):
    table = ended_table(club, (NAME, "Bo"))
    annotate(table, table.tokens[0], 3, "My note")
    say(club, table, "My line")
    ok(club.post(f"{table.path}/disputes", {"seq": 5, "reason": "My dispute"}, table.tokens[0]), 201)
    earlier, browser = ok(club.get(f"{table.path}/record")), club.browser(table, table.tokens[0])
    pages = ["/", "/library", *(table.path + page for page in ("", "/replay?at=3", "/report", "/record"))]
    assert all(NAME in browser.get(page).text for page in pages)

    whose = club.ctx.store.load(table.id).roster.players[0].id
    assert browser.post(f"{table.path}/names/erase", data={"whose": whose}).status_code == 204
    ok(send(club, earlier, guest(club)))
    assert NAME.lower() not in club.everything().lower()
    assert not any(NAME in browser.get(page).text for page in [*pages, f"{table.path}/audit"])
    assert "Erase a name" not in browser.get(f"{table.path}/players").text
    assert ok(club.get("/library", table.host_token, player=NAME))["games"] == []

    record = ok(club.get(f"{table.path}/record"))
    assert (record["names"], verify_record(record).ok) == ([None, "Bo"], True)
    copy_id = ok(send(other_club, record, guest(other_club)), 201)["id"]
    assert ok(other_club.get(f"/tables/{copy_id}/record"))["names"] == [None, "Bo"]


@pytest.fixture(scope="module")
def durable(tmp_path_factory):
    """The app on the Redis that `timeglas serve` runs, and a way to read that Redis's files."""
    folder = DataFolder(tmp_path_factory.mktemp("durable"))
    with folder.claimed(), own_redis(folder) as redis:
        club = Club(redis.url)
        # Compressed, a word could be in the file without being found.
        club.redis.config_set("rdbcompression", "no")

        def on_disk(word):
            try:
                return any(
                    word.encode() in file.read_bytes() for file in folder.path.rglob("*") if file.is_file()
                )
            except FileNotFoundError:
                return on_disk(word)

        yield club, on_disk


@pytest.fixture
def soon(monkeypatch):
    monkeypatch.setattr(aof_rewrite, "DELAY_SECONDS", 0.01)


def rewrites(club):
    return club.redis.info("persistence")["aof_rewrites"]


def test_erased_words_leave_the_append_only_file(durable, soon):
    club, on_disk = durable
    table = ended_table(club, (NAME, "Stayson"))
    token, line = table.tokens[0], say(club, table, "regretted-line")
    removed, edited = (
        f"{table.path}/annotations/{annotate(table, token, 3, text)['id']}"
        for text in ("removed-note", "edited-note")
    )
    erasures = {
        NAME: lambda: erase(table, token, 0),
        "regretted-line": lambda: club.browser(table, token).post(f"{table.path}/chat/{line.id}/remove"),
        "removed-note": lambda: club.http.delete(removed, headers=bearing(token)),
        "edited-note": lambda: club.http.put(edited, json={"text": "better"}, headers=bearing(token)),
    }
    for word, erasure in erasures.items():
        assert on_disk(word)
        assert erasure().status_code < 300
        wait_until(lambda word=word: not on_disk(word) and not club.redis.exists(keys.ERASED))
    assert on_disk("Stayson")
    assert not on_disk(NAME.lower())


def test_many_erasures_share_one_rewrite(durable, monkeypatch):
    club, _ = durable
    before, go_on = rewrites(club), threading.Event()
    monkeypatch.setattr(aof_rewrite, "sleep", lambda seconds: go_on.wait())
    for _ in range(20):
        aof_rewrite.schedule_aof_rewrite(club.redis)
    go_on.set()
    wait_until(lambda: not club.redis.exists(keys.ERASED))
    assert rewrites(club) == before + 1


def test_a_rewrite_that_a_restart_cut_short_is_made_at_the_next_start(durable, soon):
    club, _ = durable
    before = rewrites(club)
    club.redis.set(keys.ERASED, "left")
    aof_rewrite.resume_aof_rewrite(club.redis)
    wait_until(lambda: not club.redis.exists(keys.ERASED))
    assert rewrites(club) == before + 1


def test_a_redis_that_forbids_the_rewrite_still_erases(soon, caplog):
    caplog.set_level("INFO", aof_rewrite.__name__)
    with running_redis("--appendonly", "yes", "--rename-command", "BGREWRITEAOF", "") as url:
        club = Club(url)
        table = club.table("blackrock-city", 2, (NAME, "Bo"))
        ok(erase(table, table.tokens[0], 0))
        wait_until(lambda: "would not rewrite" in caplog.text)
        assert NAME not in club.everything()
