import json
import logging
import socket
import time

import pytest
from prometheus_client.parser import text_string_to_metric_families

from service.monitoring import logs
from service.store import keys
from tests.support.api import Table, bearing
from tests.support.servers import wait_until


def samples(text):
    families = text_string_to_metric_families(text)
    return {(s.name, *sorted(s.labels.values())): s.value for family in families for s in family.samples}


def test_any_web_process_tells_of_every_process(visitor, new_visitor, plain, public_store):
    other = new_visitor(plain)

    def figure(*name, at=other):
        return samples(at.page("GET", "/metrics").text).get(name, 0)

    moves, timers = ("timeglas_moves_total", "blackrock-city"), "timeglas_timer_lateness_seconds"
    figure(at=visitor)
    players, bots = figure(*moves, "player"), figure(*moves, "bot")
    timed, late = figure("timeglas_request_seconds_count", "move"), figure(f"{timers}_count", "hourglass")

    table = visitor.open_table("blackrock-city", 3, hourglass_seconds=1, bot_pause_ms=0)
    table.sit("Ann"), table.sit("Bo")
    visitor.post(f"{table.path}/seats", {"bot": "easy"}, table.host_token)
    there = Table(other, table.id, tokens=table.tokens)
    there.move(1, {"type": "hourglass"})
    wait_until(lambda: table.view()["deadlines"]["hourglass"] is None)
    table.move(0, {"type": "pass"})
    there.move(1, {"type": "pass"})

    wait_until(lambda: figure(*moves, "bot") > bots, interval=0.2)
    wait_until(lambda: figure(*moves, "player") == players + 3, interval=0.2)
    wait_until(lambda: figure("timeglas_request_seconds_count", "move") == timed + 3, interval=0.2)
    wait_until(lambda: figure(f"{timers}_count", "hourglass") > late, interval=0.2)
    assert figure(f"{timers}_bucket", "+Inf", "hourglass") == figure(f"{timers}_count", "hourglass")

    public_store.redis.hset(keys.SOCKETS, "a process that died", f"7 {int(time.time()) - 60}")
    sockets = [there.socket(), there.socket(0)]
    wait_until(lambda: figure("timeglas_sockets", at=visitor) == 2, interval=0.2)
    text = visitor.page("GET", "/metrics").text
    assert table.id not in text
    assert "Ann" not in text
    for one in sockets:
        one.close()
    wait_until(lambda: figure("timeglas_sockets") == 0, interval=0.2)


def test_work_that_no_worker_takes_shows_as_depth_and_wait(club, monkeypatch):
    deadline = club.table("blackrock-city", 2).move(1, {"type": "hourglass"})["deadlines"]["hourglass"]
    for now, depth, wait in ((deadline - 1, 0, 0), (deadline + 1500, 1, 1.5)):
        monkeypatch.setattr(club.ctx.clock, "now", lambda now=now: now)
        found = samples(club.browser().get("/metrics").text)
        assert found["timeglas_queue_depth", "timers"] == depth
        assert found["timeglas_queue_wait_seconds", "timers"] == wait


@pytest.mark.parametrize("name", ["public", "plain"])
def test_the_whole_output_holds_no_secret_and_nobody_s_words(
    name, request, new_visitor, public, public_store
):
    server, words = request.getfixturevalue(name), "Xerxes"
    visitor = new_visitor(server)
    table = visitor.table("blackrock-city", 2, names=(words, "Bo"))
    token, path = table.tokens[0], table.path
    visitor.page("POST", f"{path}/claim", data={"secret": token})
    visitor.page("POST", f"{path}/chat?seat=0", data={"text": words})
    visitor.page("GET", f"/{token}?{words}")
    visitor.page(words.upper(), f"/api/v1{path}", headers=bearing(token + "x"))
    table.send(0, {"type": words})
    upgrade = "Connection: Upgrade\r\nUpgrade: websocket\r\n"
    for broken in (
        f"GET /{token} {words}\r\n\r\n",
        f"GET / HTTP/1.1\r\nAuthorization : Bearer {token}\r\n\r\n",
        f"GET /{token * 300} HTTP/1.1\r\n\r\n",
        f"POST /api/v1/guests?{token} HTTP/1.1\r\nHost: x\r\nTransfer-Encoding: chunked\r\n\r\n{token}\r\n",
        f"GET /api/v1{path}/live?{token} HTTP/1.1\r\nHost: x\r\n{upgrade}\r\n",
    ):
        head = f"HTTP/1.1\r\nTimeglas-Passphrase: {public.passphrase}\r\n"
        with socket.create_connection(("127.0.0.1", server.port), timeout=30) as connection:
            connection.sendall(broken.replace("HTTP/1.1\r\n", head).encode())
            assert connection.recv(12)[-3:-2] == b"4", broken

    # Real failures, on a table whose stored data has been spoiled.
    public_store.redis.rpush(keys.table(table.id, "chat"), json.dumps({"at": words}))
    public_store.redis.hset(keys.table(table.id, "about"), "pulse", token)
    assert visitor.page("GET", path).status_code == 500
    public_store.redis.hset(keys.table(table.id, "about"), "pulse", 9)
    assert visitor.page("GET", path).status_code == 500

    output = wait_until(lambda: "Traceback" in server.output() and server.output())
    seed = public_store.store.load(table.id).history.seed
    for secret in (
        *table.tokens,
        table.host_token,
        table.id,
        seed,
        words,
        words.upper(),
        "sild",
        visitor.address,
    ):
        assert secret not in output
    if name == "public":
        lines = [json.loads(line) for line in output.splitlines()]
        assert all({"time", "level", "pid", "message"} <= line.keys() for line in lines)
        assert any(line.get("route") == "GET /tables/<table_id>" and line["status"] == 500 for line in lines)
        assert any(line.get("status") == "playing" for line in lines)
    else:
        assert not {"request", "game"} & set(output.splitlines())


@pytest.mark.parametrize("lines", [logs.TextLines(), logs.JsonLines()])
def test_an_error_is_logged_by_its_kind_and_place_without_its_text(lines):
    typed = "a secret"
    try:
        try:
            int(typed)
        except ValueError as error:
            raise KeyError(typed) from error
    except KeyError as error:
        line = lines.format(logging.makeLogRecord({"msg": "failed", "exc_info": (KeyError, error, None)}))
    assert all(part in line for part in ("ValueError", "KeyError", "int(typed)"))
    assert typed not in line


def test_failures_are_exported_before_the_first(club):
    text = club.app.test_client().get("/metrics").text
    assert 'timeglas_requests_total{kind="move",status="503"} 0.0' in text
