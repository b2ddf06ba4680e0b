"""The front page."""

from datetime import timedelta
from functools import partial

from babel.dates import format_timedelta
from flask import Blueprint, render_template

from service.http.context import current
from service.play.listings import open_tables, own_tables, waits_for, watchable_tables
from viewer.http.person import person
from viewer.http.replies import htmx
from viewer.render.language import locale

pages = Blueprint("front", __name__)


@pages.get("/")
def show() -> str:
    ctx, caller = current(), person()
    own = own_tables(ctx, caller, ended=False, most=100) + own_tables(ctx, caller, ended=True, most=5)
    # A tournament's host finds its tables there.
    own = [stored for stored in own if not stored.roster.placement or caller.seats(stored.roster)]
    own_ids = {stored.id for stored in own}
    return render_template(
        "parts/table_lists.html" if htmx() else "front.html",
        person=caller,
        own=own,
        public=[stored for stored in open_tables(ctx, most=30) if stored.id not in own_ids],
        watchable=[stored for stored in watchable_tables(ctx, most=30) if stored.id not in own_ids],
        awaited_seat=partial(waits_for, ctx),
        time_left=time_left,
        now=ctx.clock.now(),
    )


def time_left(milliseconds: int) -> str:
    """Rounded down, so that nobody counts on time that they do not have: 2 days, 47 hours, 90 seconds."""
    seconds = max(milliseconds // 1000, 1)
    unit = next((unit for unit in (86_400, 3600, 60) if seconds >= 2 * unit), 1)
    return format_timedelta(timedelta(seconds=seconds // unit * unit), threshold=2, locale=locale())
