"""What the API's and the pages' WebSockets share."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from simple_websocket import ConnectionClosed, Server

from events.errors import RequestError
from service.http.context import current
from service.live.hub import Watcher
from service.slices import in_slices
from service.store.errors import StoreError

RESTARTING, REFUSED, TRY_LATER = 1012, 1008, 1013


def follow(
    socket: Server,
    table_id: str,
    players: Sequence[str],
    send: Callable[[Watcher], float | None],
    hear: Callable[[str | bytes], None] = lambda message: None,
) -> None:
    """Calls `send` at once, at all news and every heartbeat, and after the seconds that it returns, if any.

    `hear` is first given whatever the other end has said. The players count as connected to the table.
    """
    hub = current().hub
    code = RESTARTING
    try:
        # The socket sets its own event when it closes, so one wait serves for both.
        with hub.watch(socket.event, table_id, players) as watcher:
            while socket.connected and not hub.closed:
                socket.event.clear()
                said, socket.input_buffer[:] = [*socket.input_buffer], []
                for message in in_slices(said):
                    hear(message)
                seconds = send(watcher)
                if socket.connected:
                    socket.event.wait(seconds)
    except RequestError:
        code = REFUSED
    except StoreError:
        code = TRY_LATER
    except OSError:
        return
    with suppress(ConnectionClosed, OSError):
        socket.close(code)
