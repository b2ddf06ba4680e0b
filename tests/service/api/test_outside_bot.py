"""The manual's example of a bot that plays over the API."""

import json
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from websocket import WebSocket
from werkzeug.serving import make_server

from events.record.verifying import verify_record
from service.http import websocket
from tests.support.api import ok
from tests.support.disputes import PASS
from tests.support.servers import ROOT, environment, wait_until
from tests.support.workers import moves_of

pytestmark = pytest.mark.slow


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


@pytest.fixture
def often_pinging(app, monkeypatch):
    """The address of this process's app. A real server pings only every 20 seconds."""
    monkeypatch.setattr(websocket, "PING_SECONDS", 1)
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    def as_under_gunicorn(environ, start_response):
        environ["gunicorn.socket"] = environ.pop("werkzeug.socket")
        try:
            return app(environ, start_response)
        except StopIteration:
            raise ConnectionError from None

    server = make_server("127.0.0.1", 0, as_under_gunicorn, threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    yield f"http://127.0.0.1:{server.port}"
    server.shutdown()


def test_it_answers_pings_while_it_thinks(api, often_pinging, monkeypatch):
    ponged, pong = threading.Event(), WebSocket.pong
    monkeypatch.setattr(WebSocket, "pong", lambda *given: (pong(*given), ponged.set()))

    def think_until_pinged(view):
        ponged.clear()
        assert ponged.wait(30), "no ping was answered"
        bot["choose"] = lambda view: PASS
        return PASS

    bot = {"__name__": "outside_bot"}
    exec((ROOT / "docs/outside_bot.py").read_text(), bot)
    bot["choose"] = think_until_pinged
    table = api.open_table("blackrock-city", 2)
    table.sit("Ann")
    with ThreadPoolExecutor() as pool:
        played = pool.submit(bot["play"], often_pinging + table.path)

        def is_over():
            if table.view()["waiting_for"] == [0]:
                table.move(0, PASS)
            return played.done()

        wait_until(is_over, 60)
    assert played.result()["status"] == "finished"
