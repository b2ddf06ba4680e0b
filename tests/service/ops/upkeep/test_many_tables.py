"""Deleting the tables that nobody joined, and the progress that long commands show."""

import os
import pty
import subprocess
from contextlib import suppress
from dataclasses import replace

import pytest

from tests.support.api import ok, refused
from tests.support.library import ended_table
from tests.support.servers import ROOT, TIMEGLAS, environment, run_timeglas
from tests.support.workers import due, run_job

pytestmark = pytest.mark.slow

DAY_MS = 86_400_000


def opened(club, *names):
    table = club.open_table("mare-balticum", 3)
    for name in names:
        table.sit(name)
    return table


def test_one_command_deletes_the_abandoned_tables_that_nobody_joined_and_no_others(club, cli, monkeypatch):
    monkeypatch.setattr(club.ctx, "settings", replace(club.ctx.settings, abandon_after_days=30))
    unjoined = [opened(club, *names) for names in [(), ("Ann",)] * 30]
    joined, played = opened(club, "Ann", "Bo"), club.table("blackrock-city", 2)
    later = due(club.ctx, "idle", played) + 31 * DAY_MS
    kept = [joined, played, ended_table(club), opened(club, "Ann")]
    club.ctx.clock.now = lambda: later
    for table in (*unjoined, joined, played):
        run_job(club.ctx, "idle", table)
    assert [table.view()["status"] for table in kept] == ["abandoned", "abandoned", "finished", "open"]
    command = ("delete", "--unjoined", "--redis-url", club.ctx.settings.redis_url)

    assert "Delete 60 abandoned tables" in cli(*command, input="n\n", status=1).output
    ok(club.get(unjoined[0].path))

    assert cli(*command, "--yes").stdout == "Deleted 60 tables.\n"
    stored = club.everything()
    for table in unjoined:
        refused(club.get(table.path), 404)
        assert table.id not in stored
    for table in kept:
        ok(club.get(table.path))
    assert cli(*command).output == "There are no abandoned tables that nobody joined.\n"
    assert "but not both" in cli(*command, joined.id, status=2).output


def on_a_terminal(*arguments):
    """What the command shows on its standard error."""
    screen, terminal = pty.openpty()
    shown, command = b"", [*TIMEGLAS, *map(str, arguments)]
    with subprocess.Popen(command, cwd=ROOT, env=environment(), stderr=terminal) as running:
        os.close(terminal)
        with suppress(OSError):  # Linux's way to say that the other end has closed.
            while more := os.read(screen, 4096):
                shown += more
    os.close(screen)
    assert running.returncode == 0, shown
    return shown.decode()


def test_long_commands_show_progress_on_a_terminal_and_nowhere_else(home, tmp_path):
    file, there = tmp_path / "games.backup", ("--redis-url", home.url)
    assert "100%" in on_a_terminal("backup", file, *there)
    assert "100%" in on_a_terminal("restore", file, "--data-dir", tmp_path / "restored")
    assert "100%" in on_a_terminal("rebuild", *there)
    assert run_timeglas("rebuild", *there).stderr == ""
