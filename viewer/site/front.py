"""The front page, and its live lists of tables."""

from datetime import timedelta
from functools import partial

from babel.dates import format_timedelta
from flask import Blueprint, render_template

from service.http.context import current
from service.play.listings import open_tables, own_tables, waits_for, watchable_tables
from service.store import topics
from service.tournaments.hosting import own_tournaments
from viewer.http.person import person
from viewer.live.part import RECHECK_SECONDS, Page, Part, Update, changes, for_page
from viewer.render.language import locale
from viewer.tournaments.evening import Evening

TIMES_SECONDS = 10
"""Each entry says how long ago, or how long is left."""

pages = Blueprint("front", __name__)


@pages.get("/")
def show() -> str:
    lists = TableLists(Page.being_drawn())
    return render_template("front.html", live=for_page(lists.name, lists.markup), person=person())


class TableLists(Part):
    name = "table-lists"
    pause = 1.0

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self.topics = self._lists = {topics.LISTED, *topics.of_browser(person().token_hashes)}

    def update(self, held: frozenset[int]) -> Update:
        return changes(self.name, held, self.markup)

    def markup(self) -> str:
        ctx, caller = current(), person()
        held = own_tables(ctx, caller, ended=False, most=100) + own_tables(ctx, caller, ended=True, most=5)
        # A tournament's host finds its tables there.
        own = [stored for stored in held if not stored.roster.placement or caller.seats(stored.roster)]
        own_ids, tournaments = {stored.id for stored in own}, own_tournaments(ctx, caller, most=5)
        public = [stored for stored in open_tables(ctx, most=30) if stored.id not in own_ids]
        watchable = [stored for stored in watchable_tables(ctx, most=30) if stored.id not in own_ids]
        shown = {stored.id for stored in own + public + watchable} | {stored.id for stored in tournaments}
        self.topics, self.lasts = self._lists | shown, TIMES_SECONDS if shown else RECHECK_SECONDS
        return render_template(
            "parts/table_lists.html",
            person=caller,
            own=own,
            evenings=[Evening(stored, caller) for stored in tournaments],
            public=public,
            watchable=watchable,
            awaited_seat=partial(waits_for, ctx),
            time_left=time_left,
            now=ctx.clock.now(),
        )


def time_left(milliseconds: int) -> str:
    """Rounded down, so that nobody counts on time that they do not have: 2 days, 47 hours, 90 seconds."""
    seconds = max(milliseconds // 1000, 1)
    unit = next((unit for unit in (86_400, 3600, 60) if seconds >= 2 * unit), 1)
    return format_timedelta(timedelta(seconds=seconds // unit * unit), threshold=2, locale=locale())
