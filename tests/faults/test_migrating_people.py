"""What was waiting in format 2 still waits in format 3, and a migration that is killed loses nothing."""

import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from service.cli import main
from service.ops.upkeep.migrating import migrate
from service.store import keys
from service.store.clock import Clock
from tests.faults.test_every_kind import load_folder, must_say_the_same
from tests.fixtures.folders import trimmed
from tests.support import disputes
from tests.support.api import Table, bearing, ok, refused
from tests.support.seating import MINUTE
from tests.support.tournaments import Night, browser_of
from tests.support.workers import run_job

FORMAT_2 = Path(__file__).parents[1] / "fixtures/format-2"

KILLED_AFTER = """
import os, signal, sys
from service.context import Context
from service.ops.upkeep.migrating import migrate
from service.settings import Settings

ctx, left = Context(Settings(sys.argv[1])), iter(range(int(sys.argv[2])))
write = ctx.side_store.write_for_server
die = lambda: os.kill(os.getpid(), signal.SIGKILL)
ctx.side_store.write_for_server = lambda writes: die() if next(left, None) is None else write(writes)
migrate(ctx)
"""


@pytest.fixture
def known(club, monkeypatch):
    known = json.loads((FORMAT_2 / "waiting/known.json").read_text())
    monkeypatch.setattr(Clock, "now", lambda clock: known["made_at"])
    restore = ["restore", str(FORMAT_2 / "waiting/games.backup"), "--redis-url", club.ctx.settings.redis_url]
    assert CliRunner().invoke(main, restore).exit_code == 0
    return known


def test_a_proposed_ruling_keeps_its_words_its_answers_and_its_history(club, known):
    table = Table(club, **known["disputed"])
    (case,) = disputes.disputes(table)
    assert trimmed(case, known["dispute"]) == known["dispute"]

    assert ok(disputes.consent(table, case, 2))["ruling_reason"] == "Think again."

    assert disputes.disputes(table)[0]["status"] == "upheld"
    assert disputes.audit(table)["ok"]


def test_a_device_that_was_let_in_is_provisional_and_can_be_thrown_out_with_the_hosts_role(club, known):
    table = Table(club, **known["let in"])
    ann, _, new = table.tokens
    listing = {"url": f"{table.path}/listing", "json": {"listed": True}, "headers": bearing(new)}
    refused(club.post(f"{table.path}/resign", token=new), 403)
    ok(club.http.put(**listing))
    assert "Bo let another device in as Ann." in club.browser().get(table.path).text

    (newcomer,) = ok(club.get(f"{table.path}/seat-requests", ann))["newcomers"]
    ok(club.http.delete(f"{table.path}/newcomers/{newcomer['id']}", headers=bearing(ann)))

    refused(club.http.put(**listing), 401)


def test_a_tournaments_waiting_request_and_its_unused_link_still_work(club, known):
    night, request, phone = Night(club, **known["tournament"]), known["request"], "p" * 32
    here, there = night.tables()
    ok(club.post(f"{here.path}/seat-requests/{request['id']}/agreement", token=here.tokens[1]))
    later = club.ctx.clock.now() + 6 * MINUTE
    club.ctx.clock.now = lambda: later
    run_job(club.ctx, "waits", here)
    assert ok(club.get(here.path, request["token"]))["seat"] == 0

    assert (
        browser_of(club.app, phone).post(f"{night.path}/claim", data={"secret": known["link"]}).status_code
        == 303
    )
    assert ok(club.get(there.path, phone))["seat"] == 0


@pytest.mark.parametrize("converted", [1, 12])
def test_a_kill_in_the_middle_loses_nothing(club, converted):
    home = FORMAT_2 / "every-kind-2"
    load_folder(club, home)
    command = [sys.executable, "-c", KILLED_AFTER, club.ctx.settings.redis_url, str(converted)]
    assert subprocess.run(command, env=os.environ, check=False).returncode == -signal.SIGKILL
    assert any(club.redis.hexists(key, "roster") for key in club.redis.keys(keys.about("*")))

    club.ctx.clock.now = lambda: json.loads((home / "known.json").read_text())["made_at"]
    migrate(club.ctx)

    must_say_the_same(club, home)
