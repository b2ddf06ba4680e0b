import json
import resource
import socket
from contextlib import ExitStack

import pytest

from events.people import leaving
from events.people.leaving import EVENTS_A_TABLE
from events.table.commands import HandOver, RestartTimer
from service.http.socket_room import SOCKETS_A_SEAT, SOCKETS_AN_ADDRESS
from service.http.uploads import UPLOAD_BYTES
from service.store.tables import Change
from tests.support.api import Api, Table, bearing, ok, refused
from tests.support.games import random_move
from tests.support.library import guest, send
from tests.support.live_pages import has
from tests.support.servers import wait_until

UPGRADE = {
    "Connection": "Upgrade",
    "Upgrade": "websocket",
    "Sec-WebSocket-Version": 13,
    "Sec-WebSocket-Key": "dGhlIHNhbXBsZSBub25jZQ==",
}
FORM = {"Content-Type": "application/x-www-form-urlencoded"}


def ask(stack, server, request_line, headers):
    """Sends a request's head alone, and gives the answer's head. The connection is left open."""
    connection = stack.enter_context(socket.create_connection(("127.0.0.1", server.port), timeout=30))
    head = {"Host": "localhost", "Timeglas-Passphrase": server.passphrase, **headers}
    lines = [f"{request_line} HTTP/1.1", *(f"{name}: {value}" for name, value in head.items()), "", ""]
    connection.sendall("\r\n".join(lines).encode())
    return connection.recv(4096).decode(errors="replace")


@pytest.mark.parametrize("path", ["/api/v1/guests", "/api/v1/records", "/continue", "/library/import"])
def test_a_vast_body_is_refused_unread(path, public, visitor):
    headers = {
        "Content-Length": 10**10,
        "X-Forwarded-For": visitor.address,
        **FORM,
        **bearing(guest(visitor)),
    }
    with ExitStack() as stack:
        assert ask(stack, public, f"POST {path}", headers).startswith("HTTP/1.1 413")


@pytest.mark.parametrize("path", ["/api/v1/guests", "/api/v1/records", "/preferences"])
def test_so_is_one_that_does_not_say_its_length(path, visitor):
    chunks = (b"a" * 100_000 for _ in range(50))
    answer = visitor.page("POST", path, content=chunks, headers=FORM | bearing(guest(visitor)))
    assert answer.status_code == 413


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("[" * 31 + "]" * 31, "Not a valid string"),
        ("[" * 32 + "]" * 32, "the limit is 32 levels"),
        ("[" * 400_000, "the limit is 32 levels"),
        ("[" + "[]," * 300_000 + "0]", "more than 1000 values"),
        ('"' + "[" * 2000 + '"', "Length must be"),
    ],
    ids=["deepest", "too deep", "bottomless", "wide", "only text"],
)
def test_json_has_a_depth_and_a_breadth(name, words, visitor):
    assert words in refused(visitor.http.post("/guests", content=f'{{"name": {name}}}'), 400)["message"]


@pytest.mark.parametrize("filling", [b"[", b"[],"])
def test_the_largest_import_of_nonsense_is_refused_within_the_cap(filling, visitor):
    refused(send(visitor, b"[" + filling * (UPLOAD_BYTES // len(filling) - 1), guest(visitor)), 400)


@pytest.mark.parametrize("odd", ["x" * 65, "a}b", "a*b", "a%00", "%F0%9F%90%9F", "a%0A", "a%20b", "%FF"])
def test_an_absurd_id_never_reaches_redis(odd, app, ctx, monkeypatch):
    monkeypatch.setattr(ctx.redis, "execute_command", lambda *words, **more: pytest.fail(str(words)))
    for part in ("", "/audit", "/events"):
        assert app.test_client().get(f"/api/v1/tables/{odd}{part}").status_code == 404
        assert app.test_client().get(f"/tables/{odd}{part}").status_code == 404
    browser = app.test_client()
    browser.set_cookie("timeglas-tour", odd)
    assert browser.get("/live", headers=has("tour")).status_code < 500


def test_a_table_at_its_limit_still_ends_and_its_record_is_imported(visitor, public_store):
    table = visitor.table("mare-balticum", 3)
    seat = table.play(until=lambda view: view["can_undo"])["seat"]
    rival, stored = (seat + 1) % 3, public_store.store.load(table.id)
    history = stored.history
    while history.last.seq < EVENTS_A_TABLE or history.table.bots[rival]:
        history = history.after(HandOver(rival, None if history.table.bots[rival] else "easy"), 0)
    assert public_store.store.commit(stored, Change(history.events[stored.history.last.seq :]))

    undo = visitor.post(f"{table.path}/undo", {"prompt": table.view(seat)["prompt"]}, table.tokens[seat])
    assert "5000 events" in refused(undo, 429)["message"]
    table.play(until=lambda view: view["state"]["time_tiles"] >= 1, choose=random_move)
    bot = {"url": f"{table.path}/seats/{rival}/bot", "headers": bearing(table.tokens[rival])}
    ok(visitor.http.put(**bot, json={"bot": "easy"}))
    refused(visitor.http.delete(**bot), 429)
    for token in set(table.tokens) - {table.tokens[rival]}:
        ok(visitor.post(f"{table.path}/abandon", token=token))

    record = visitor.get(f"{table.path}/record").content
    assert len(json.loads(record)["events"]) > EVENTS_A_TABLE
    assert len(record) < UPLOAD_BYTES / 2
    assert ok(send(visitor, record, guest(visitor)))["id"] == table.id


def test_moves_and_timers_know_no_such_limit(api, ctx, skip_time, monkeypatch):
    monkeypatch.setattr(leaving, "EVENTS_A_TABLE", 1)
    table = api.table("blackrock-city", 2)
    skip_time(table.move(1, {"type": "hourglass"})["deadlines"]["hourglass"] + 60_000)
    assert table.play()["status"] == "finished"
    assert RestartTimer.__struct_config__.tag in json.dumps(table.events())


def test_players_get_in_when_their_address_has_its_fill_of_sockets(public, visitor):
    most = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(4096, most), most))
    table = visitor.table("blackrock-city", 2)
    upgrade = UPGRADE | {"X-Forwarded-For": visitor.address}
    page, live = f"GET {table.path}/socket?page=table.show", f"GET /api/v1{table.path}/live"

    def status(stack, request_line, headers=None):
        return int(ask(stack, public, request_line, upgrade | (headers or {})).split()[1])

    with ExitStack() as stack:
        assert {status(stack, page) for _ in range(SOCKETS_AN_ADDRESS)} == {101}
        assert "Retry-After: 10" in ask(stack, public, live, upgrade)
        assert status(stack, page) == 429
        assert status(stack, page, {"X-Forwarded-For": "198.51.100.1"}) == 101
        assert status(stack, f"{page}&seat=1", {"Cookie": f"timeglas={table.tokens[1]}"}) == 101
        own = [status(stack, live, bearing(table.tokens[0])) for _ in range(SOCKETS_A_SEAT + 1)]
        assert own == [101] * SOCKETS_A_SEAT + [429]
    with ExitStack() as stack:
        wait_until(lambda: status(stack, page) == 101, interval=0.2)


def test_a_full_server_keeps_room_for_players_and_for_moves(plain, visitor):
    table = visitor.table("blackrock-city", 4)
    live = f"GET /api/v1{table.path}/live"
    with ExitStack() as stack:
        watching = [ask(stack, plain, live, UPGRADE).split()[1] for _ in range(61)]
        assert watching == ["101"] * 60 + ["429"]
        for token in table.tokens:
            for _ in range(SOCKETS_A_SEAT):
                assert ask(stack, plain, live, UPGRADE | bearing(token)).split()[1] == "101"
        Table(Api(plain.url), table.id, tokens=table.tokens).move(0, {"type": "pass"})
