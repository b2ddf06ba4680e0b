"""The front page."""

from flask import Blueprint, render_template

from service.listings import awaited_seat, open_tables, own_tables
from service.timeglas import current
from viewer.hypermedia import htmx
from viewer.person import person

pages = Blueprint("front", __name__)


@pages.get("/")
def show() -> str:
    timeglas, caller = current(), person()
    own = own_tables(timeglas, caller, ended=False, most=100) + own_tables(
        timeglas, caller, ended=True, most=5
    )
    own_ids = {sitting.id for sitting in own}
    return render_template(
        "parts/table_lists.html" if htmx() else "front.html",
        person=caller,
        own=own,
        public=[sitting for sitting in open_tables(timeglas, most=30) if sitting.id not in own_ids],
        awaited_seat=awaited_seat,
        now=timeglas.clock.now(),
    )
