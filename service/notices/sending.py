"""The job that sends a table's notices.

A try is written down before it is made. So no two workers make the same one, and if a worker dies, the next
try follows as if the push service had not answered.
"""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import msgspec

from service.context import Context
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.notices import devices
from service.notices.due import Notice, message, owed
from service.notices.posting import post
from service.store import keys
from service.store.indexes import rest_write, wake_writes
from service.store.kinds import Named

PAUSES_MS = (10_000, 60_000, 600_000)
"""Between one try and the next. After the last, a notice is given up."""
AT_ONCE = 10


class Progress(msgspec.Struct, frozen=True):
    """A stored format."""

    about: str
    tries: int
    again_at: int | None
    """None once it is sent or given up."""


def send_notices(ctx: Context, place_id: str) -> bool:
    stored, now = ctx.tournaments.place(place_id), ctx.clock.now()
    kept, notices = _stored_progress(ctx, stored), owed(ctx, stored, now)
    known = kept.all() if notices else {}
    if due := [notice for notice in notices if (at := _next_try(notice, known)) and at <= now]:
        # In parallel, so that a service that hangs costs one wait.
        with ThreadPoolExecutor(AT_ONCE) as pool:
            [*pool.map(partial(_try, ctx, stored, known), due)]
        known = kept.all()
    soonest = min(filter(None, (_next_try(notice, known) for notice in notices)), default=None)
    writes = wake_writes("notices", place_id, soonest) if soonest else [rest_write("notices", place_id)]
    # If the table has changed, that has scheduled it anew.
    ctx.tournaments.write_if_unchanged(stored, writes)
    return True


def _next_try(notice: Notice, known: dict[str, Progress]) -> int | None:
    progress = known.get(notice.name)
    if progress is None or progress.about != notice.about:
        return notice.at
    return progress.again_at and max(progress.again_at, notice.at)


def _try(ctx: Context, stored: Place, known: dict[str, Progress], notice: Notice) -> None:
    kept, before, now = _stored_progress(ctx, stored), known.get(notice.name), ctx.clock.now()
    made = before.tries if before and before.about == notice.about else 0
    trying = Progress(notice.about, made + 1, now + PAUSES_MS[made] if made < len(PAUSES_MS) else None)

    def record(was: Progress | None, progress: Progress) -> bool:
        writes, guards = [kept.put(notice.name, progress)], [kept.is_still(notice.name, was)]
        if not isinstance(stored, StoredTable):
            return ctx.tournaments.write(stored.id, writes, guards)
        return ctx.side_store.write(stored.id, writes, guards, announce=False)

    if not record(before, trying):
        return
    answer = post(ctx, notice.device, message(stored, notice, now), max((notice.stale_at - now) // 1000, 0))
    if answer.outcome == "gone":
        devices.drop(ctx, notice.device)
    elif answer.outcome != "busy":
        devices.note_refusal(ctx, notice.device.id, answer.outcome == "refused")
    again_at = trying.again_at if answer.outcome == "busy" else None
    record(trying, Progress(notice.about, trying.tries, again_at and max(again_at, now + answer.pause_ms)))


def _stored_progress(ctx: Context, place: Place) -> Named[Progress]:
    key_of = keys.notices if isinstance(place, StoredTable) else keys.tournament_notices
    return ctx.side_store.named(key_of(place.id), Progress)
