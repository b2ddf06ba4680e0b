"""The RQ queues. Work that someone waits on has a worker of its own, so that nothing slow delays it."""

from collections.abc import Callable
from dataclasses import dataclass

from service.bots.timing import next_move, next_search
from service.settings import Settings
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
    early_ms: int = 0
    """Hands the work out this much sooner. The job waits out the rest, which hides RQ's own delay."""
    serves_first: tuple[str, ...] = ()
    """Queues with no workers of their own, whose jobs this one's workers take first."""
    wait_ms: Callable[[Settings], int] | None = None
    """Makes `due` the start of a wait this long. A later start is stored only when the job looks."""


def _next_deadline(sitting: Sitting) -> int | None:
    earliest = sitting.table.next_deadline
    return earliest[0] if earliest else None


def idle_since(sitting: Sitting) -> int | None:
    """A table with a turn clock is never idle: it plays itself to the end."""
    table = sitting.table
    return None if table.has_ended or table.turn_deadline else sitting.history.last.at


QUEUES = {
    "timers": Work("service.play.apply_deadlines", _next_deadline, lease_ms=1000, batch=50, early_ms=50),
    "bots": Work("service.bots.moving.move_bots", next_move, lease_ms=1000, batch=50),
    "thinking": Work("service.bots.thinking.think", next_search, lease_ms=2000, niceness=10),
    "analysis": Work(
        "service.analysis.whole_game.analyse",
        lambda sitting: sitting.roster.analysis_asked,
        lease_ms=5000,
        niceness=10,
        serves_first=("advice", "idle"),
    ),
    "advice": Work("service.analysis.advice.answer", None, lease_ms=5000, workers=0),
    "idle": Work(
        "service.idleness.abandon_if_idle",
        idle_since,
        lease_ms=10_000,
        batch=10,
        workers=0,
        wait_ms=lambda settings: settings.abandon_after_ms,
    ),
}
