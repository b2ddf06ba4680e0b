"""The RQ queues. Each has workers of its own, so that no kind of work can delay another."""

from collections.abc import Callable
from dataclasses import dataclass

from service.bots.timing import next_move, next_search
from service.sitting import Sitting


@dataclass(frozen=True)
class Work:
    job: str
    """The path of a function of (timeglas, table id), safe to run twice.

    It says whether the table has been scheduled anew, as it is by any change that is stored.
    """
    due: Callable[[Sitting], int | None] | None
    """When a table next has such work, in server time; stored with every change of the table.

    Without it, the work is scheduled by whoever asks for it, and the job takes it off again.
    """
    lease_ms: int
    """How long after being handed out the work comes round again, should its job be lost."""
    batch: int = 1
    workers: int = 1
    niceness: int = 0


def _next_deadline(sitting: Sitting) -> int | None:
    earliest = sitting.table.next_deadline
    return earliest[0] if earliest else None


QUEUES = {
    "timers": Work("service.play.apply_deadlines", _next_deadline, lease_ms=1000, batch=50),
    "bots": Work("service.bots.moving.move_bots", next_move, lease_ms=1000, batch=50),
    "thinking": Work("service.bots.thinking.think", next_search, lease_ms=2000, niceness=10),
}
