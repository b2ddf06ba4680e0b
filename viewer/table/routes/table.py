"""The table page, and the older parts of its log."""

from flask import Blueprint, Response, redirect, render_template
from marshmallow import Schema

from events.fields import Switch
from service.http.context import current
from viewer.http.forms import Hint, query
from viewer.http.replies import reply
from viewer.live.part import for_page
from viewer.table.drawing import PART, REGIONS, Wanted, context
from viewer.table.lines import PARTS_A_PAGE
from viewer.table.snapshot import snapshot_of
from viewer.table.tab import Tab

pages = Blueprint("table", __name__)


class Asked(Schema):
    seat = Switch()
    before = Hint(0)


@pages.get("/tables/<table_id>")
def show(table_id: str) -> Response:
    ctx, tab = current(), Tab.at(table_id)
    if tab.seat is None and query(Asked)["seat"]:
        # Someone was sent a player's own address: for them it is the invitation.
        return reply(redirect(tab.url))
    shown = context(tab, snapshot_of(ctx, tab.stored), Wanted())
    live = for_page(PART, lambda: render_template(REGIONS, **shown))
    return reply(render_template("table/page.html", **shown, live=live, now=ctx.clock.now()))


@pages.get("/tables/<table_id>/log")
def earlier_lines(table_id: str) -> str:
    """Some of the log from before a page's own part of it, and what asks for the rest."""
    tab = Tab.at(table_id)
    shown = context(tab, snapshot_of(current(), tab.stored), Wanted())
    before = min(query(Asked)["before"], shown["log"].newest)
    return render_template(
        "table/earlier_lines.html", **shown, before=before, oldest=max(before - PARTS_A_PAGE, 0)
    )
