"""Tables at which nothing has happened for a long time, not counting the time that the server was down."""

from events.table.commands import Abandon
from service.context import Context
from service.model.schedules import idle_since
from service.model.stored_table import StoredTable
from service.play import commands, people
from service.settings import DAY_MS, IDLE_DAYS
from service.store.indexes import wake_writes
from service.store.tables import Change

ROLL_CALL_SECONDS = 0.5


def is_dormant(ctx: Context, stored: StoredTable) -> bool:
    """Such a game is on no list of what waits for someone. Any move takes it up again."""
    since, long_ago = idle_since(stored), ctx.clock.now() - IDLE_DAYS * DAY_MS
    return since is not None and since <= long_ago and _without_downtime(ctx, since) <= long_ago


def abandon_if_idle(ctx: Context, table_id: str) -> bool:
    """The job. It closes lobbies, and running games only if the operator has asked for that."""
    stored, now = ctx.store.load(table_id), ctx.clock.now()
    if (since := idle_since(stored)) is None:
        return False
    long_ago, since = now - ctx.settings.abandon_after_ms, _without_downtime(ctx, since)
    if stored.table.status != "open" and ctx.settings.abandon_after_days is None:
        since = max(since, long_ago + DAY_MS)  # Looked at again tomorrow, in case the operator asks by then.
    if since > long_ago:
        return ctx.store.write_if_unchanged(stored, wake_writes("idle", table_id, since))

    def decide(current: StoredTable, now: int) -> Change | None:
        since = idle_since(current)
        if since is None or _without_downtime(ctx, since) > long_ago:
            return None
        return Change(current.history.step(Abandon("idle"), now))

    # An outage that has just ended is stored by the time that every web process answers.
    if ctx.roll_call.is_clear(table_id, now, now, ROLL_CALL_SECONDS):
        commands.perform(ctx, table_id, decide)
    return True  # If nothing was stored, the lease brings it round again.


def _without_downtime(ctx: Context, since: int) -> int:
    """That time, moved on by all the downtime after it."""
    return since + people.downtime(ctx, since)
