"""Stored data that has every kind of key and field. Every later version must open it whole."""

import gzip
import inspect
import json
import shutil
from fnmatch import fnmatchcase
from pathlib import Path
from typing import get_args

import httpx
import msgspec
import pytest
from click.testing import CliRunner

from events.record.verifying import verify_record
from events.tournament.facts import Fact
from service.cli import main
from service.jobs.queues import QUEUES
from service.model.roster import Roster
from service.notices.devices import Device
from service.notices.sending import Progress
from service.play.chat import Line
from service.play.suggestions import Suggestion
from service.review.presentation import Presentation
from service.store import keys
from service.store.clock import Clock
from service.store.connection import connect
from tests.faults.test_stored_data import all_is_there
from tests.fixtures.every_kind import fixed_inbox
from tests.fixtures.folders import read_commands, write_commands
from tests.support.api import Api, ok
from tests.support.disputes import pass_to_the_end, record
from tests.support.push import running_push_service
from tests.support.servers import wait_until
from tests.support.tournaments import Night, ready

HOMES = sorted(Path(__file__).parents[1].glob("fixtures/format-*/every-kind-*"))
REMAKE = "add one in tests/fixtures/every_kind.py, and run `python -m tests.fixtures.make_data`"
NOT_KEPT = {
    "parts of names": {"EVERYTHING", "table", "tournament", "index", "fleeting"},
    "channels": {"CHANGES", "REPLICATED", "ROLL_CALL", "ROLL_CALL_ANSWERS", "answering", "listening"},
    "they lapse, and nothing rests on them": {"RATES", "SOCKETS", "looking", "staged"},
    "no server starts on a store that has it": {"RESTORING"},
}
SHAPES = {
    keys.about("*"): Roster,
    keys.tournament_about("*"): Roster,
    keys.device("*"): Device,
    keys.notices("*"): Progress,
    keys.chat("*"): Line,
    keys.suggestions("*"): Suggestion,
    keys.presentation("*"): Presentation,
    keys.tournament_events("*"): Fact,
}
"""Of what no answer of the API shows in full."""


@pytest.fixture(params=HOMES, ids=lambda home: f"{home.parent.name}/{home.name}")
def home(request):
    return request.param


@pytest.fixture
def known(home):
    return json.loads((home / "known.json").read_text())


def kinds_of_key():
    kinds = {f"due({queue})": keys.due(queue) for queue in QUEUES}
    for name, thing in vars(keys).items():
        if inspect.isfunction(thing) and thing.__module__ == keys.__name__:
            kinds[name] = thing(*["*"] * len(inspect.signature(thing).parameters))
        elif isinstance(thing, str) and thing.startswith("timeglas"):
            kinds[name] = thing
    return kinds | {"unended": keys.tables_of("*", False), "a queued job": "rq:job:*"}


def stored_things(*homes):
    """(shape, JSON) for each thing that is stored in one of SHAPES."""
    for _, key, *words in (command for home in homes for command in read_commands(home / "data")):
        for pattern, shape in SHAPES.items():
            if fnmatchcase(key.decode(), pattern):
                yield from ((shape, word) for word in words if word.startswith(b"{"))


def fields_of(shape):
    """(struct, field) for it and all that it can hold."""
    if isinstance(shape, type) and issubclass(shape, msgspec.Struct):
        for field in msgspec.structs.fields(shape):
            yield shape.__name__, field.name
            yield from fields_of(field.type)
    for inner in get_args(shape):
        yield from fields_of(inner)


def fields_set_in(thing):
    if isinstance(thing, msgspec.Struct):
        for field in msgspec.structs.fields(thing):
            if (value := getattr(thing, field.name)) != field.default:
                yield type(thing).__name__, field.name
                yield from fields_set_in(value)
    for item in thing if isinstance(thing, tuple) else ():
        yield from fields_set_in(item)


def trimmed(now, then):
    """`now`, without the fields that a later version has added."""
    if isinstance(now, dict) and isinstance(then, dict):
        return {name: trimmed(value, then[name]) for name, value in now.items() if name in then}
    if isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        return [*map(trimmed, now, then)]
    return now


def must_say_the_same(club, home, but=lambda path: False):
    said = json.loads(gzip.decompress((home / "said.json.gz").read_bytes()))
    for path, token, then in said:
        assert but(path) or trimmed(ok(club.get(path, token)), then) == then, path


def test_every_kind_of_key_is_in_a_fixture():
    stored = {command[1].decode() for home in HOMES for command in read_commands(home / "data")}
    kinds, excused = kinds_of_key(), set().union(*NOT_KEPT.values())
    lacking = {name for name, glob in kinds.items() if not any(fnmatchcase(key, glob) for key in stored)}
    assert lacking <= excused, f"No fixture has {sorted(lacking - excused)}: {REMAKE}"
    assert excused <= kinds.keys()


def test_every_field_of_a_roster_a_device_and_a_tournament_is_in_a_fixture():
    things = (msgspec.json.decode(raw, type=shape) for shape, raw in stored_things(*HOMES))
    used = {field for thing in things for field in fields_set_in(thing)}
    declared = {field for shape in SHAPES.values() for field in fields_of(shape)}
    assert declared <= used, f"No fixture has {sorted(declared - used)}: {REMAKE}"


def test_no_stored_field_is_dropped_in_reading(home):
    for shape, raw in stored_things(home):
        again = msgspec.json.encode(msgspec.json.decode(raw, type=shape))
        assert trimmed(json.loads(again), json.loads(raw)) == json.loads(raw)


def test_the_folder_says_all_that_it_said(home, known, club):
    with club.redis.pipeline() as loading:
        for command in read_commands(home / "data"):
            loading.execute_command(command[0].decode(), *command[1:])
        loading.execute()
    clock = Clock(club.redis)
    clock.now()
    assert clock.correction == known["correction"]
    club.ctx.clock.now = lambda: known["made_at"]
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
    must_say_the_same(club, home, but=lambda path: path.removesuffix("/away") in running)
    assert known["push_key"] in club.browser().get("/notices").text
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
        server = start_server("--abandon-after-days", 36500, "--push-services", push.url, data_dir=folder)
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
