"""The job that abandons tables at which nothing has happened for a long time."""

from events.table.commands import Abandon
from service import play
from service.queues import idle_since
from service.sitting import Sitting
from service.store.tables import Change
from service.timeglas import Timeglas


def abandon_if_idle(timeglas: Timeglas, table_id: str) -> bool:
    def decide(sitting: Sitting, now: int) -> Change | None:
        since = idle_since(sitting)
        if since is None or now < since + timeglas.settings.abandon_after_ms:
            return None
        return Change(sitting.history.step(Abandon("idle"), now))

    play.perform(timeglas, table_id, decide)
    return False
