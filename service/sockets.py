"""What the API's and the pages' WebSockets share."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from flask import request
from flask_sock import Sock
from redis import RedisError
from simple_websocket import ConnectionClosed, Server

from service.problems import Problem
from service.timeglas import current

RESTARTING, REFUSED, TRY_LATER = 1012, 1008, 1013
OPTIONS = {"ping_interval": 20, "max_message_size": 1024}
# RFC 6455, 5.2: a whole text message, unmasked, whose length follows in two bytes.
_TEXT_FRAME, _TWO_BYTE_LENGTHS = b"\x81\x7e", range(126, 2**16)

sock = Sock()


def without_compression() -> None:
    """Deflate triples a socket's memory, and costs a quarter of the moves a second."""
    request.environ.pop("HTTP_SEC_WEBSOCKET_EXTENSIONS", None)


def send_text(socket: Server, text: bytes) -> None:
    """As `socket.send`, for text that is UTF-8 already, at a fraction of its cost."""
    if not socket.connected:
        raise ConnectionClosed
    if len(text) not in _TWO_BYTE_LENGTHS:
        socket.send(text.decode())
        return
    frame = _TEXT_FRAME + len(text).to_bytes(2) + text
    if (sent := socket.sock.send(frame)) < len(frame):
        socket.sock.sendall(frame[sent:])


def follow(socket: Server, table_id: str, players: Sequence[str], send: Callable[[int | None], None]) -> None:
    """Calls `send` with the table's pulse (None if unknown) at once, and at every change and heartbeat."""
    hub = current().hub
    code = RESTARTING
    try:
        # The socket sets its own event when it closes, so one wait serves for both.
        with hub.watch(table_id, socket.event, players) as watcher:
            while socket.connected and not hub.closed:
                socket.event.clear()
                socket.input_buffer.clear()
                send(watcher.pulse)
                if socket.connected:
                    socket.event.wait()
    except Problem:
        code = REFUSED
    except RedisError:
        code = TRY_LATER
    except OSError:
        return
    with suppress(ConnectionClosed, OSError):
        socket.close(code)
