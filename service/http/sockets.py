"""What the API's and the pages' WebSockets share."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from simple_websocket import ConnectionClosed, Server

from events.errors import RequestError
from service.http.context import current
from service.store.errors import StoreError

RESTARTING, REFUSED, TRY_LATER = 1012, 1008, 1013


def follow(
    socket: Server,
    table_id: str,
    players: Sequence[str],
    send: Callable[[int | None], None],
    hear: Callable[[str | bytes], None] = lambda message: None,
) -> None:
    """Calls `send` with the table's version (None if unknown) at once, and at every change and heartbeat.

    If the other end has said something, `hear` is first given the last that it said.
    """
    hub = current().hub
    code = RESTARTING
    try:
        # The socket sets its own event when it closes, so one wait serves for both.
        with hub.watch(table_id, socket.event, players) as watcher:
            while socket.connected and not hub.closed:
                socket.event.clear()
                if socket.input_buffer:
                    hear(socket.input_buffer[-1])
                    socket.input_buffer.clear()
                send(watcher.version)
                if socket.connected:
                    socket.event.wait()
    except RequestError:
        code = REFUSED
    except StoreError:
        code = TRY_LATER
    except OSError:
        return
    with suppress(ConnectionClosed, OSError):
        socket.close(code)
