"""When a move reached this machine: the earliest time that it can have, so no doubt counts against it."""

import socket
import struct
import sys
from contextlib import suppress

from flask import Flask, Response, after_this_request, g, request
from werkzeug.exceptions import RequestEntityTooLarge

from service.context import Context
from service.http.monitoring import MOVES
from service.store.clock import steady_ms

_TCP_INFO = struct.Struct("20xI28xI")
"""`tcpi_rcv_mss` and `tcpi_last_data_recv`, in Linux's `struct tcp_info`."""
KERNEL_TICK_MS = 10


def register_arrivals(app: Flask) -> None:
    """Sets `g.arrived` for a move. Call it before adding any hook that can wait for the store."""
    ctx: Context = app.extensions["timeglas"]

    @app.before_request
    def note_move() -> None:
        if request.endpoint in MOVES and request.view_args:
            g.arrived = _arrive(ctx, request.view_args["table_id"])


def _arrive(ctx: Context, table_id: str) -> int:
    # A body that is held back has not arrived. One that is too large is refused when it is parsed.
    with suppress(RequestEntityTooLarge):
        request.get_data()
    move = ctx.arrivals.begin(table_id)

    @after_this_request
    def settle(response: Response) -> Response:
        ctx.arrivals.end(move, failed=response.status_code >= 500)
        return response

    read, waited = steady_ms(), _waited_ms(request.environ.get("gunicorn.socket"))
    if waited is not None or not move.at:
        # Reading the clock can mean waiting for a store that has stalled, which is not the player's delay.
        move.at = max(move.at, ctx.clock.now() - int(steady_ms() - read) - (waited or 0))
    return move.at


def _waited_ms(connection: socket.socket | None) -> int | None:
    """The longest that the request's last bytes can have lain in the kernel, if it says."""
    if sys.platform != "linux" or connection is None:
        return None
    about = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, _TCP_INFO.size)
    segment, ms = _TCP_INFO.unpack(about)
    # A sandbox that only imitates Linux may leave both at zero.
    return ms + KERNEL_TICK_MS if segment else None
