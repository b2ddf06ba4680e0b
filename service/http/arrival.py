"""When a move reached the server."""

import time
from contextlib import suppress

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from service.context import Context


def arrival(ctx: Context) -> int:
    """The server time at which this request was all here. A body that is held back has not arrived."""
    with suppress(RequestEntityTooLarge):  # It is refused in its turn, when the body is parsed.
        request.get_data()
    asked = time.monotonic()
    # Reading the clock can mean waiting for a store that has stalled, which is not the player's delay.
    return ctx.clock.now() - int((time.monotonic() - asked) * 1000)
