"""A socket whose client does not keep up, with the waits cut short."""

import socket
import threading
from contextlib import suppress

import pytest
from flask import Flask
from wsproto import ConnectionType, WSConnection
from wsproto.events import CloseConnection, Ping, Request, TextMessage

from service.http import websocket
from tests.support.servers import wait_until

MESSAGE = "herring " * 100_000


@pytest.fixture
def connect(monkeypatch):
    """`connect(handler)` gives the client's events, which are read on demand, and the serving thread."""
    monkeypatch.setattr(websocket, "PING_SECONDS", 0.1)
    near, far = socket.socketpair()
    near.settimeout(30)
    client = WSConnection(ConnectionType.CLIENT)
    head = client.send(Request("localhost", "/table")).decode().split("\r\n")[1:-2]

    def serve(app):
        with suppress(StopIteration):
            headers = [tuple(line.split(": ")) for line in head]
            app.test_client().get("/table", headers=headers, environ_base={"gunicorn.socket": far})

    def events():
        while data := near.recv(65536):
            client.receive_data(data)
            yield from client.events()

    def connect(handler):
        app = Flask(__name__)
        app.testing = True
        websocket.route(app, "/<table_id>")(handler)
        serving = threading.Thread(target=serve, args=[app])
        serving.start()
        return events(), serving

    with near, far:
        yield connect


def flood(opened, table_id):
    while True:
        opened.send(MESSAGE)


def test_a_client_that_stops_reading_is_dropped(connect, monkeypatch):
    monkeypatch.setattr(websocket, "WRITE_SECONDS", 0.5)
    events, serving = connect(flood)
    wait_until(lambda: not serving.is_alive())
    assert not any(isinstance(event, TextMessage) and event.message_finished for event in events)


def test_a_ping_waits_for_the_message_that_is_being_sent(connect):
    opened = []
    events, serving = connect(lambda socket, table_id: opened.append(socket) or flood(socket, table_id))
    wait_until(lambda: opened and not opened[0].pong_received)
    heard = list(events)
    serving.join()
    text = "".join(event.data for event in heard if isinstance(event, TextMessage))
    assert text == MESSAGE * max(len(text) // len(MESSAGE), 1)
    assert any(isinstance(event, Ping) for event in heard)


@pytest.mark.parametrize(
    ("handler", "code"),
    [(lambda opened, table_id: opened.receive(), 1011), (lambda opened, table_id: opened.close(1008), 1008)],
    ids=["a missed pong", "a refusal"],
)
def test_only_a_refusal_closes_with_1008(connect, handler, code):
    events, serving = connect(handler)
    assert next(event.code for event in events if isinstance(event, CloseConnection)) == code
    serving.join()
