"""`timeglas rebuild`, `timeglas tables` and `timeglas delete`."""

import json

import websocket

from events.people.caller import Caller
from service.cli.store import open_store
from service.ops.upkeep import rebuilding
from service.ops.upkeep.inventory import matching
from service.play import lobby
from service.store import keys
from service.store.tables import Change
from tests.support.api import receive
from tests.support.disputes import PASS, audit, pass_to_the_end, rewrite_stream
from tests.support.furnishing import answers, say
from tests.support.library import Club


def indexes(redis):
    """When work is due is left out: a job may have put that off."""
    found = {key: redis.hgetall(key) for key in matching(redis, keys.index("*"), "hash")}
    for key in matching(redis, keys.index("*"), "zset"):
        found[key] = set(redis.zrange(key, 0, -1, withscores=not key.startswith(keys.due(""))))
    assert sorted(found) == matching(redis, keys.index("*"))
    return found


def test_every_answer_is_the_same_after_all_indexes_are_deleted_and_rebuilt(home, cli):
    redis = home.club.redis
    said, before = answers(home.club, home.furniture), indexes(redis)
    redis.delete(*before)
    assert cli("rebuild", "--redis-url", home.url).output == "Rebuilt the indexes from 10 tables.\n"
    assert indexes(redis) == before
    assert answers(home.club, home.furniture) == said


def test_a_rebuild_removes_what_is_wrong(home, cli):
    redis = home.club.redis
    before = indexes(redis)
    redis.zadd(keys.OPEN_TABLES, {home.finished.id: 1, **{f"gone{n}": n for n in range(1500)}})
    redis.zadd(keys.LIBRARY, {home.running.id: 1, home.finished.id: 2})
    redis.hset(keys.LIBRARY_ENTRIES, mapping={"gone": "{}", home.finished.id: "{}"})
    redis.sadd(keys.index("retired"), home.finished.id)
    cli("rebuild", "--redis-url", home.url)
    assert indexes(redis) == before


def test_a_game_that_ends_during_a_rebuild_is_indexed_as_ended(home, cli, monkeypatch):
    beside = rebuilding._from_side_store

    def end_the_game(ctx, table_id):
        if table_id == home.timed.id:
            pass_to_the_end(home.timed)
        return beside(ctx, table_id)

    with monkeypatch.context() as patch:
        patch.setattr(rebuilding, "_from_side_store", end_the_game)
        cli("rebuild", "--redis-url", home.url)
    raced = indexes(home.club.redis)
    home.club.redis.delete(*raced)
    cli("rebuild", "--redis-url", home.url)
    assert indexes(home.club.redis) == raced


def test_a_damaged_table_is_named_listed_restored_and_can_be_deleted(home, cli, other_club):
    rewrite_stream(home.club.redis, home.running, lambda entries: [*entries[:2], "rot"])
    home.club.redis.delete(keys.ALL_TABLES)
    assert f"Table {home.running.id} cannot be read" in cli("rebuild", "--redis-url", home.url).stderr
    assert home.club.redis.zcard(keys.ALL_TABLES) == 10
    [_, row] = cli("tables", "--status", "damaged", "--redis-url", home.url).output.splitlines()
    assert row.split() == [home.running.id, "-", "damaged", "-"]
    piped = cli("backup", "-", "--redis-url", home.url).stdout_bytes
    restored = cli("restore", "-", "--redis-url", other_club.ctx.settings.redis_url, input=piped)
    assert f"Table {home.running.id} cannot be read" in restored.stderr
    cli("delete", home.running.id, "--yes", "--redis-url", home.url)
    assert home.running.id not in home.club.everything()


def test_tables_are_listed_and_no_name_can_steer_the_terminal(home, cli):
    name = 'Ø\x1b]0;x\x07\x9b\x7f\u202e\n"'
    home.club.ctx.store.change(
        home.waiting.id,
        lambda stored: Change(roster=stored.roster.with_name(stored.roster.players[0].id, name)),
    )
    listed = cli("tables", "--redis-url", home.url, color=True).output
    rows = {row.split()[0]: " ".join(row.split()) for row in listed.splitlines()}
    assert len(rows) == 11
    assert listed.replace("\n", "").isprintable()
    assert rows[home.waiting.id].endswith(r'"Ø\u001b]0;x\u0007\u009b\u007f\u202e\n\""')
    assert " blackrock-city playing, branch 20" in rows[home.branch.id]

    as_json = cli("tables", "--json", "--status", "open", "--redis-url", home.url).output
    assert as_json.isascii()
    assert {table["id"]: table["names"] for table in json.loads(as_json)} == {
        home.waiting.id: [name],
        home.rematch.id: ["Bo", "Ann"],
    }


def test_deleting_every_table_leaves_only_what_is_the_servers_own(home, cli):
    for table in json.loads(cli("tables", "--json", "--redis-url", home.url).output):
        cli("delete", table["id"], "--yes", "--redis-url", home.url)
    guest = keys.guest(Caller.holding(home.furniture.guest).token_hashes[0])
    assert set(matching(home.club.redis, "*")) == {
        keys.FORMAT,
        keys.SIGNING_KEY,
        keys.OPERATORS,
        keys.SAMPLES_GIVEN,
        guest,
    }
    assert cli("tables", "--redis-url", home.url).output == "There are no tables.\n"


def test_deleting_a_table_leaves_its_branch_and_every_other_as_they_were(home, cli):
    others = [name for name in home.furniture.tables if name != "finished"]
    expected = answers(home.club, home.furniture, others)
    expected["branch", "/branches"]["original"] = None
    delete = ["delete", f"https://games.example.org{home.finished.path}/replay", "--redis-url", home.url]
    assert '"Ann", "Bo"' in cli(*delete, input="n\n", status=1).output
    home.finished.view()

    cli(*delete, input="y\n")

    assert answers(home.club, home.furniture, others) == expected
    assert home.club.browser().get(home.branch.path).status_code == 200
    assert {
        answer["error"]["code"] for answer in answers(home.club, home.furniture, ["finished"]).values()
    } == {"not_found"}
    assert "There is no such table" in cli(*delete, "--yes", status=1).output


def test_a_table_can_be_deleted_to_make_room_in_a_full_redis(home, cli):
    home.club.redis.config_set("maxmemory", 1)
    try:
        cli("delete", home.running.id, "--yes", "--redis-url", home.url)
    finally:
        home.club.redis.config_set("maxmemory", 0)
    assert home.running.id not in home.club.everything()


def test_the_id_of_a_deleted_rematch_is_not_used_again(home, cli):
    cli("delete", home.rematch.id, "--yes", "--redis-url", home.url)
    again = lobby.rematch(home.club.ctx, home.finished.id, Caller.holding(home.finished.host_token))
    assert again.id != home.rematch.id
    assert audit(home.finished)["ok"]


def test_a_running_server_lets_go_of_a_deleted_table_and_so_does_its_disk(server, remote, device, cli):
    table = remote.table("blackrock-city", 2, ("Ann", "Forgettable"))
    socket, tab, prompt = table.socket(0), device.sit(table, 1), table.view(0)["prompt"]
    receive(socket)

    assert cli("delete", table.id, "--yes", "--data-dir", server.data_dir).stdout == f"Deleted {table.id}.\n"

    while (frame := socket.recv_frame()).opcode != websocket.ABNF.OPCODE_CLOSE:
        pass
    assert int.from_bytes(frame.data[:2]) == 1008
    socket.shutdown()
    assert table.send(0, PASS, prompt).status_code == 404
    tab.page.get_by_text("There is no such table.").wait_for()
    device.forgive("404")


def test_a_deleted_table_leaves_the_append_only_file(cli, tmp_path):
    with open_store(tmp_path, None, create=True) as store:
        club = Club(store.redis_url)
        table = club.table("blackrock-city", 2)
        say(club, table, 0, "Forgettable")
        assert on_disk(tmp_path, b"Forgettable")
    cli("delete", table.id, "--yes", "--data-dir", tmp_path)
    assert not on_disk(tmp_path, b"Forgettable")
    assert not on_disk(tmp_path, table.id.encode())


def on_disk(folder, words):
    return any(words in path.read_bytes() for path in folder.glob("redis/appendonlydir/*"))
