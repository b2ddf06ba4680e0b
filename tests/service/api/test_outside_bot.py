"""The manual's example of a bot that plays over the API."""

import json
import subprocess
import sys

import pytest

from events.record.verifying import verify_record
from tests.support.api import ok
from tests.support.servers import ROOT, environment
from tests.support.workers import moves_of


@pytest.mark.parametrize(("game", "seats"), [("blackrock-city", 2), ("mare-balticum", 3)])
def test_it_plays_a_whole_game_against_the_servers_bots(remote, game, seats):
    table = remote.open_table(game, seats, bot_pause_ms=0)
    for _ in range(seats - 1):
        ok(remote.post(f"{table.path}/seats", {"bot": "easy"}, table.host_token), 201)
    command = [sys.executable, ROOT / "docs/outside_bot.py", remote.url + table.path]
    direct = environment({"no_proxy": "127.0.0.1"})
    played = subprocess.run(command, env=direct, capture_output=True, text=True, timeout=180)
    assert played.returncode == 0, played.stderr
    assert played.stdout.splitlines()[-1] == f"finished {json.dumps(table.view()['result'])}"
    assert {move["data"]["by"] for move in moves_of(table) if move["seat"] == seats - 1} == {"player"}
    assert {move["data"]["by"] for move in moves_of(table) if move["seat"] < seats - 1} == {"bot"}
    assert ok(remote.get(f"{table.path}/audit"))["ok"]
    who_moved = verify_record(ok(remote.get(f"{table.path}/record")))["signed_moves"]
    assert (who_moved.ok, who_moved.checked) == (True, True)
