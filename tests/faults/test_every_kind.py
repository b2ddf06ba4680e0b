"""Stored data that has every kind of key and field. Every later version must open it whole."""

import gzip
import json
import re
import shutil

import httpx
import pytest
from click.testing import CliRunner

from events.record.verifying import verify_record
from service.cli import main
from service.ops.upkeep.migrating import migrate
from service.store import keys
from service.store.clock import Clock
from service.store.connection import connect
from tests.faults.test_stored_data import all_is_there
from tests.fixtures.every_kind import fixed_inbox
from tests.fixtures.folders import HOMES, read_commands, trimmed, write_commands
from tests.support.api import Api, ok
from tests.support.disputes import pass_to_the_end, record
from tests.support.push import running_push_service
from tests.support.servers import wait_until
from tests.support.tournaments import Night, ready


@pytest.fixture(params=HOMES, ids=lambda home: f"{home.parent.name}/{home.name}")
def home(request):
    return request.param


@pytest.fixture
def known(home):
    return json.loads((home / "known.json").read_text())


def must_say_the_same(club, home, but=lambda path: False):
    said = json.loads(gzip.decompress((home / "said.json.gz").read_bytes()))
    for path, token, then in said:
        if home.parent.name == "format-2" and ("/analysis" in path or "/advice" in path):
            continue  # That release had another engine, whose findings are made again when asked for.
        if home.parent.name == "format-2":
            then = under_todays_rules(club, path, then)
        assert but(path) or trimmed(ok(club.get(path, token)), then) == then, path


def under_todays_rules(club, path, then):
    """The answers that docs/changelog.md says have changed."""
    if path.endswith("/away"):
        return then | {"away": [one | {"needs": []} for one in then["away"]]}
    if path.endswith("/abandon"):
        minded = ok(club.get(path.replace("/abandon", "/away")))["minded"]
        return then | {"voters": sorted({*then["voters"], *minded})}
    if path.endswith("/annotations") and club.ctx.store.load(path.split("/")[2]).roster.listed:
        return then | {"closed_to_guests": True}
    return then


def load_folder(club, home):
    with club.redis.pipeline() as loading:
        for command in read_commands(home / "data"):
            loading.execute_command(command[0].decode(), *command[1:])
        loading.execute()


def test_the_folder_says_all_that_it_said(home, known, club):
    load_folder(club, home)
    clock = Clock(club.redis)
    clock.now()
    assert clock.correction == known["correction"]
    club.ctx.clock.now = lambda: known["made_at"]
    migrate(club.ctx)
    must_say_the_same(club, home)
    all_is_there(club, known)


def test_the_backup_says_all_that_it_said(home, known, club):
    url = club.ctx.settings.redis_url
    result = CliRunner().invoke(main, ["restore", str(home / "games.backup"), "--redis-url", url])
    assert result.exit_code == 0, result.output
    club.ctx.clock.now = lambda: known["made_at"]
    tables = [f"/tables/{table['id']}" for table in known["tables"].values()]
    # A restore is an event in each game that has not ended, and starts every wait anew.
    running = [path for path in tables if ok(club.get(path))["status"] in ("open", "playing")]
    must_say_the_same(club, home, but=lambda path: re.sub("/(away|seat-requests)$", "", path) in running)
    assert known["push_key"] in club.browser().get("/notices/key").text
    all_is_there(club, known)


def test_serve_opens_the_folder_and_everything_goes_on(home, known, start_server, tmp_path):
    folder = shutil.copytree(home / "data", tmp_path / "data")
    with running_push_service() as push:
        # The stand-in that the browser subscribed at had another port.
        old, path = known["endpoint"], httpx.URL(known["endpoint"]).path
        inbox = push.inboxes[path] = fixed_inbox(push.url + path)
        moved = [
            [w.replace(old.encode(), inbox.endpoint.encode()) for w in words]
            for words in read_commands(folder)
        ]
        write_commands(folder, moved)
        server = start_server("--push-services", push.url, data_dir=folder)
        api = Api(server.url)
        tables = all_is_there(api, known)
        assert [notice["tag"] for notice in wait_until(lambda: inbox.notices)] == [tables["not yet told"].id]
        assert inbox.claims(known["push_key"])

    def page(path, cookie):
        headers = {"Cookie": f"timeglas={known['cookies'][cookie]}"}
        return (
            httpx.get(server.url + path, headers=headers, trust_env=False, timeout=30).raise_for_status().text
        )

    assert all(tables[name].path in page("/", "subscribed") for name in ("told", "not yet told"))
    assert 'data-seat="0"' in page(tables["passed round"].path, "passed round")
    assert page(f"/embed/{known['embed_code']}", "subscribed")
    who_moved = verify_record(record(tables["signed"]))["signed_moves"]
    assert (who_moved.ok, [move["by"] for move in who_moved.not_signed]) == (True, ["device"])

    wait_until(lambda: tables["bots"].view()["waiting_for"] == [2])
    wait_until(lambda: ok(api.get(f"{tables['asked'].path}/analysis"))["status"] == "done", timeout=120)
    with connect(server.redis_url) as redis:
        queued = [words[1] for words in moved if words[1].startswith(b"rq:job:")]
        wait_until(lambda: not redis.exists(*queued))
        assert not redis.exists(keys.CLOCK)

    night = Night(api, **known["tournaments"]["running"])
    pass_to_the_end(tables["tournament's, begun"])
    pass_to_the_end(ready(tables["tournament's, waiting"]))
    assert len(night.seat()) == 2
    assert "Warning" not in server.output(), server.output()
