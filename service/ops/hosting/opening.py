"""What the store is told while a port is open for moves."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from events.errors import Damaged, NotFound
from events.table.timers import OUTAGE_MS
from service.context import Context
from service.model.schedules import idle_since
from service.model.stored_table import StoredTable
from service.ops.hosting.console import warn
from service.settings import Settings
from service.store import keys
from service.store.connection import connect
from service.store.errors import StoreError
from service.store.roll_call import RollCall, listener_name

LEAVE_SECONDS = 0.3


@contextmanager
def open_for_moves(settings: Settings) -> Iterator[None]:
    """Deadlines wait for this port from before its first web process starts until its last has stopped."""
    ctx, name = Context(settings), listener_name(settings)
    with suppress(StoreError):
        ctx.roll_call.join(name)
        if not any(ctx.roll_call.alive().values()):
            set_clock_right(ctx)
    closed = threading.Event()
    threading.Thread(target=ctx.roll_call.stay, args=(name, closed), daemon=True).start()
    try:
        yield
    finally:
        closed.set()
        with suppress(StoreError), connect(settings.redis_url, answer_seconds=LEAVE_SECONDS) as redis:
            RollCall(redis).leave(name)


def set_clock_right(ctx: Context) -> None:
    """Goes back to Redis's time after a step, if no table would pay for it. Nobody may be playing."""
    now = ctx.clock.now()
    if not ctx.clock.correction:
        return
    for queue in ("timers", "idle"):
        for table_id in ctx.side_store.ranked(keys.due(queue)).since(0):
            with suppress(NotFound, Damaged):
                if _would_pay(ctx, ctx.store.load(table_id), now, now - ctx.clock.correction):
                    off = f"{ctx.clock.correction / 1000:+,.1f} s"
                    warn(f"For a running game's sake, the server's time stays {off} from the clock's.")
                    return
    ctx.clock.drop_correction()


def _would_pay(ctx: Context, stored: StoredTable, now: int, then: int) -> bool:
    table, since, patience = stored.table, idle_since(stored), ctx.settings.abandon_after_ms
    if then < now:
        return stored.history.last.at > then
    deadlines = filter(None, (table.hourglass_deadline, table.turn_deadline))
    cut_short = any(then - deadline <= OUTAGE_MS for deadline in deadlines)
    return cut_short or (since is not None and now - since < patience / 2 and then - since >= patience)
