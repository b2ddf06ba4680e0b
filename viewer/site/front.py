"""The front page."""

from flask import Blueprint, render_template

from service.http.context import current
from service.play.listings import awaited_seat, open_tables, own_tables
from viewer.http.person import person
from viewer.http.replies import htmx

pages = Blueprint("front", __name__)


@pages.get("/")
def show() -> str:
    ctx, caller = current(), person()
    own = own_tables(ctx, caller, ended=False, most=100) + own_tables(ctx, caller, ended=True, most=5)
    own_ids = {stored.id for stored in own}
    return render_template(
        "parts/table_lists.html" if htmx() else "front.html",
        person=caller,
        own=own,
        public=[stored for stored in open_tables(ctx, most=30) if stored.id not in own_ids],
        awaited_seat=awaited_seat,
        now=ctx.clock.now(),
    )
