"""The job that abandons tables at which nothing has happened for a long time."""

from events.table.commands import Abandon
from service.context import Context
from service.model.schedules import idle_since
from service.model.stored_table import StoredTable
from service.play import commands
from service.store.tables import Change


def abandon_if_idle(ctx: Context, table_id: str) -> bool:
    def decide(stored: StoredTable, now: int) -> Change | None:
        since = idle_since(stored)
        if since is None or now < since + ctx.settings.abandon_after_ms:
            return None
        return Change(stored.history.step(Abandon("idle"), now))

    commands.perform(ctx, table_id, decide)
    return False
