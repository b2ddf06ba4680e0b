"""A WebSocket route, whose connection has one writer at a time and drops a client that stops reading."""

import socket
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from typing import Any, NoReturn

from flask import Response, request
from simple_websocket import ConnectionClosed, Server
from wsproto.utilities import LocalProtocolError

PING_SECONDS = 20
WRITE_SECONDS = 10
MESSAGE_BYTES = 16_384
MISSED_PONG = 1011
GONE = (ConnectionClosed, OSError, LocalProtocolError)
"""The last is raised by a write that follows a farewell which is still on its way."""

Handler = Callable[..., None]
"""Given the socket, and the parts of its address by name."""


class _Connection:
    """Pings are written by the library's own thread, which may come while a message is half sent."""

    def __init__(self, raw: socket.socket) -> None:
        self._raw, self._writing = raw, threading.Lock()
        self.fileno, self.recv, self.close = raw.fileno, raw.recv, raw.close
        raw.settimeout(WRITE_SECONDS)

    def sendall(self, data: bytes) -> None:
        with self._writing:
            try:
                # One call nearly always sends it all, and gevent's sendall costs twice as much.
                if (sent := self._raw.send(data)) < len(data):
                    self._raw.sendall(data[sent:])
            except TimeoutError:
                # Nothing can follow half a frame. This also wakes the thread that reads.
                self._raw.shutdown(socket.SHUT_RDWR)
                raise


class _Socket(Server):  # type: ignore[misc]
    def close(self, reason: int | None = None, message: str | None = None) -> None:
        """The library's code for a missed pong is the one that tells our clients not to come back."""
        by_the_library = threading.current_thread() is self.thread
        super().close(MISSED_PONG if by_the_library else reason, message)


class _HungUp(Response):
    def __call__(self, *arguments: object) -> NoReturn:
        raise StopIteration  # gunicorn takes it to mean that there is nothing more to send.


def route(blueprint: Any, *rules: str) -> Callable[[Handler], Callable[..., Response]]:
    def register(handler: Handler) -> Callable[..., Response]:
        @wraps(handler)
        def view(**parts: str) -> Response:
            environ = request.environ | {"gunicorn.socket": _Connection(request.environ["gunicorn.socket"])}
            # Deflate triples a socket's memory, and costs a quarter of the moves a second.
            environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)
            with suppress(*GONE):
                opened = _Socket(environ, ping_interval=PING_SECONDS, max_message_size=MESSAGE_BYTES)
                handler(opened, **parts)
                opened.close()
            return _HungUp()

        for rule in rules:
            blueprint.route(rule, websocket=True)(view)
        return view

    return register
