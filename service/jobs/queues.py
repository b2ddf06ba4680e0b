"""The RQ queues. Work that someone waits on has a worker of its own, so that nothing slow delays it.

When each has work is in `service.model.schedules`.
"""

from collections.abc import Callable
from dataclasses import dataclass

from service.context import Context
from service.notices.sending import send_notices
from service.play.bots.moving import move_bots
from service.play.bots.thinking import think
from service.play.commands import apply_deadlines
from service.play.devices import end_waits
from service.play.idleness import abandon_if_idle
from service.review.analysis import advice, whole_game
from service.settings import Settings


@dataclass(frozen=True)
class Work:
    job: Callable[[Context, str], bool]
    """Given a table's id, and safe to run twice.

    It says whether the table has been scheduled anew, as it is by any change that is stored.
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
    """The length of the wait, for a schedule that is one."""


QUEUES = {
    "timers": Work(apply_deadlines, lease_ms=1000, batch=50, early_ms=50),
    "bots": Work(move_bots, lease_ms=1000, batch=50, serves_first=("waits",)),
    "thinking": Work(think, lease_ms=2000, niceness=10),
    "analysis": Work(whole_game.analyse, lease_ms=5000, niceness=15, serves_first=("advice", "idle")),
    "advice": Work(advice.answer, lease_ms=12_000, workers=0),
    "notices": Work(send_notices, lease_ms=10_000, batch=20, niceness=10),
    "waits": Work(end_waits, lease_ms=5000, batch=10, workers=0),
    "idle": Work(
        abandon_if_idle,
        lease_ms=10_000,
        batch=10,
        workers=0,
        wait_ms=lambda settings: settings.abandon_after_ms,
    ),
}
