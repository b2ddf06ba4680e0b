from concurrent.futures import ThreadPoolExecutor

import pytest
from msgspec.structs import replace

from events.errors import Forbidden, Malformed
from events.people.caller import Caller
from service.api.notes import Annotations
from service.model.ids import new_id
from service.review.notes import exported, has_shared_notes, import_writes, reindex_writes, writing
from service.store import keys
from service.store.tables import Change
from tests.support.api import bearing, ok, refused
from tests.support.games import finished_game
from tests.support.library import ended_table
from tests.support.studio import guest, stored

GAME = finished_game("blackrock-city", 2)
IMPORTER = Caller.holding("an importer")


@pytest.fixture
def table(ctx, api):
    return stored(ctx, api, GAME)


def send(table, token, text="Bold.", **more):
    return table.api.post(f"{table.path}/annotations", {"seq": 2, "text": text, **more}, token)


def write(table, token, text="Bold.", **more):
    return ok(send(table, token, text, **more), 201)


def edit(table, token, note, **parts):
    return table.api.http.put(f"{table.path}/annotations/{note['id']}", json=parts, headers=bearing(token))


def remove(table, token, note):
    return table.api.http.delete(f"{table.path}/annotations/{note['id']}", headers=bearing(token))


def close(table, token, closed=True):
    return table.api.http.put(
        f"{table.path}/guests", json={"closed_to_guests": closed}, headers=bearing(token)
    )


def notes(table, token=None):
    answer = ok(table.api.get(f"{table.path}/annotations", token))
    assert Annotations().validate(answer) == {}
    return answer["annotations"]


def texts(table, token=None):
    return sorted(note["text"] for note in notes(table, token))


def everything_stored(ctx, table):
    redis = ctx.redis
    read = {b"hash": redis.hgetall, b"set": redis.smembers, b"stream": redis.xrange}
    return repr([read[redis.type(key)](key) for key in redis.scan_iter(f"*{table.id}*", 10_000)])


def test_on_a_listed_game_guests_write_privately_until_the_host_allows_more(api):
    table, token = ended_table(api), guest(api, "Gus")
    host = {"headers": bearing(table.host_token)}
    ok(api.http.put(f"{table.path}/listing", json={"listed": True}, **host))
    note, line = {"seq": 2, "text": "Mine."}, {"seq": 2, "moves": [{"seat": 0, "move": {"type": "pass"}}]}

    for part, body in (("annotations", note), ("variations", line)):
        refused(api.post(f"{table.path}/{part}", body, token), 403)
        own = ok(api.post(f"{table.path}/{part}", body | {"private": True}, token), 201)["id"]
        refused(
            api.http.put(f"{table.path}/{part}/{own}", json={"private": False}, headers=bearing(token)), 403
        )

    ok(api.http.put(f"{table.path}/guests", json={"closed_to_guests": False}, **host))
    ok(api.post(f"{table.path}/annotations", note, token), 201)


def test_players_guests_and_the_host_write_under_their_names(api, table):
    shapes = {"mark": "!?", "arrows": [["a", "b"]], "rings": ["c"]}
    write(table, table.tokens[1], "Two\r\nlines <b>", **shapes)
    write(table, guest(api, "Søren 🐟"), seq=3)
    write(table, table.host_token, "", seq=4, mark="??")

    first, second, third = notes(table)
    assert first | shapes | {"text": "Two\nlines <b>", "author": "Bo", "seat": 1, "seq": 2} == first
    assert (second["author"], second["seat"], third["author"]) == ("Søren 🐟", None, "The host")
    refused(send(table, None), 403)
    refused(send(table, "wrong"), 401)


@pytest.mark.parametrize(
    ("parts", "cause"),
    [
        ({"text": " \n"}, "needs some text"),
        ({"text": "x" * 2001}, "limit is 2000"),
        ({"text": " " * 2001, "mark": "!"}, "limit is 2000"),
        ({"text": "a\x00"}, "control"),
        ({"text": 3}, "text"),
        ({"seq": 0}, "seq"),
        ({"seq": "2"}, "seq"),
        ({"seq": 99_999}, "run from 1"),
        ({"mark": "!!!"}, "mark"),
        ({"private": "yes"}, "private"),
        ({"arrows": [["a"]]}, "arrows.0"),
        ({"arrows": [["a", "a"]]}, "two different"),
        ({"rings": ["<b>"]}, "rings.0"),
        ({"rings": ["a"] * 500}, "at most 20"),
        ({"rings": ["a"] * 11, "arrows": [["a", "b"]] * 10}, "at most 20"),
        ({"holder": "someone"}, "holder"),
    ],
)
def test_a_bad_note_is_refused_with_its_cause(table, parts, cause):
    assert cause in refused(send(table, table.tokens[0], **parts), 400)["message"]
    assert notes(table) == []


def test_the_limits_on_count_hold_under_a_race(api, table, monkeypatch):
    monkeypatch.setattr(writing, "NOTES_AN_AUTHOR", 3)
    monkeypatch.setattr(writing, "NOTES_A_TABLE", 4)
    with ThreadPoolExecutor(8) as pool:
        answers = list(pool.map(lambda n: send(table, table.tokens[0], f"Note {n}"), range(8)))
    assert sorted(answer.status_code for answer in answers) == [201] * 3 + [429] * 5
    assert "at most 3" in refused(send(table, table.tokens[0], private=True), 429)["message"]

    last, private = write(table, table.tokens[1]), write(table, table.tokens[1], private=True)
    assert "at most 4" in refused(send(table, table.tokens[1]), 429)["message"]
    refused(edit(table, table.tokens[1], private, private=False), 429)
    ok(edit(table, table.tokens[1], last, text="A full table can still be edited."))


def test_a_private_note_reaches_nobody_else(ctx, table):
    version = ctx.store.load(table.id).version
    note = write(table, table.tokens[0], "Mine", private=True)
    assert ok(edit(table, table.tokens[0], note, text="Still mine"))["private"]

    assert texts(table, table.tokens[0]) == ["Still mine"]
    for other in (table.tokens[1], table.host_token, None):
        assert notes(table, other) == []
        refused(remove(table, other, note), 404)
    stored = ctx.store.load(table.id)
    assert (exported(ctx, stored), has_shared_notes(ctx, stored)) == ([], False)
    assert stored.version == version

    ok(edit(table, table.tokens[0], note, private=False))
    assert texts(table) == texts(table, table.tokens[0]) == ["Still mine"]


def test_a_note_written_during_a_game_is_private_until_it_ends(ctx, api):
    table = api.table("blackrock-city", 2, hourglass_seconds=None)
    note = write(table, table.tokens[0], "I will bluff")
    assert texts(table, table.tokens[0]) == ["I will bluff"]
    assert notes(table, table.tokens[1]) == notes(table, table.host_token) == notes(table) == []
    refused(remove(table, table.host_token, note), 404)
    assert not has_shared_notes(ctx, ctx.store.load(table.id))

    table.play()
    assert texts(table) == ["I will bluff"]
    assert has_shared_notes(ctx, ctx.store.load(table.id))


def test_the_author_edits_and_the_host_removes(ctx, api, table):
    cy = guest(api, "Cy")
    note = write(table, cy, "First thought", mark="?")
    for other in (table.tokens[0], table.host_token, None):
        refused(edit(table, other, note, text="Not mine"), 403)
    refused(remove(table, table.tokens[0], note), 403)
    edited = ok(edit(table, cy, note, text="Second thought"))
    assert (edited["mark"], edited["at"], bool(edited["edited_at"])) == ("?", note["at"], True)
    assert "Second thought" in everything_stored(ctx, table)
    assert ctx.redis.zscore(keys.ANNOTATED, table.id) == 0

    assert remove(table, table.host_token, note).status_code == 204
    assert "thought" not in everything_stored(ctx, table)
    assert ctx.redis.zscore(keys.ANNOTATED, table.id) is None
    assert reindex_writes(ctx, table.id) == [("ZREM", keys.ANNOTATED, table.id)]
    refused(edit(table, cy, note, text="Back again"), 404)


def test_the_host_closes_the_table_to_guests(ctx, api, table):
    cy = guest(api, "Cy")
    note = write(table, cy)
    refused(close(table, table.tokens[0]), 403)
    ok(close(table, table.host_token))

    refused(send(table, cy), 403)
    refused(edit(table, cy, note, text="More"), 403)
    with pytest.raises(Forbidden):
        import_writes(ctx, ctx.store.load(table.id), [{"seq": 2, "text": "By file"}], IMPORTER)
    write(table, table.tokens[0])
    assert remove(table, cy, note).status_code == 204
    ok(close(table, table.host_token, closed=False))
    write(table, cy)


def test_a_players_note_follows_the_roster(ctx, table):
    write(table, table.tokens[0])
    ctx.store.change(
        table.id, lambda stored: Change(roster=stored.roster.with_name(stored.roster.players[0].id, "Gone"))
    )
    assert notes(table)[0]["author"] == "Gone"
    assert "Ann" not in everything_stored(ctx, table)


def test_an_import_adds_what_is_lacking_and_nothing_that_was_withdrawn(ctx, api, table):
    ann = table.tokens[0]
    erased, hidden, _ = (
        write(table, ann, "Erased"),
        write(table, ann, "Hidden"),
        write(table, guest(api, "Cy")),
    )
    stored = ctx.store.load(table.id)
    record = exported(ctx, stored)

    elsewhere = replace(stored, id=new_id())
    writes, count = import_writes(ctx, elsewhere, record, IMPORTER)
    assert (count, exported(ctx, ctx.store.create(elsewhere, writes))) == (3, record)

    remove(table, ann, erased)
    ok(edit(table, ann, hidden, private=True))
    record.append({"seq": 5, "text": "Bare"})
    writes, count = import_writes(ctx, stored, record, IMPORTER)
    ctx.side_store.write(table.id, writes)
    assert (count, texts(table)) == (1, ["Bare", "Bold."])
    assert import_writes(ctx, stored, record, IMPORTER) == ([], 0)


@pytest.mark.parametrize(
    "fault", [{"text": None}, {"seq": 99_999}, {"seat": 2}, {"author": "x" * 41}, {"id": "a b"}, {"at": -1}]
)
def test_a_records_bad_note_is_refused_with_its_place(ctx, table, fault):
    record = [{"seq": 2, "text": "Fine"}, {"seq": 2, "text": "Bad"} | fault]
    with pytest.raises(Malformed, match=r"annotations\.1"):
        import_writes(ctx, ctx.store.load(table.id), record, IMPORTER)


def test_a_note_that_is_sent_again_is_stored_once_and_never_shared_by_it(table):
    ann = table.tokens[0]
    note = write(table, ann, "First", key="k")
    assert write(table, ann, "First", key="k") == note
    assert write(table, ann, "First, and more", key="k")["id"] == note["id"]
    refused(send(table, ann, "Quite another", key="k"), 409)

    ok(edit(table, ann, note, private=True))
    assert write(table, ann, "First, and more", key="k")["private"]
    assert (texts(table), texts(table, ann)) == ([], ["First, and more"])
    assert write(table, table.tokens[1], "Bo's", key="k")["id"] != note["id"]


def test_an_edit_of_an_older_version_is_a_conflict_unless_it_is_the_same_edit(table):
    ann = table.tokens[0]
    note = write(table, ann, "First")
    for _ in range(2):
        ok(edit(table, ann, note, text="Rewritten", private=True, version=note["version"]))
    refused(edit(table, ann, note, text="Older", private=False, version=note["version"]), 409)
    assert (texts(table), texts(table, ann)) == ([], ["Rewritten"])
