"""The replay studio's page, its positions, and links to them."""

from flask import Blueprint, Response, redirect, render_template, url_for

from events.errors import Forbidden
from service.http.context import current
from service.review.notes import note
from service.slices import in_slices
from viewer.http.forms import query
from viewer.http.protection import POLICY
from viewer.http.replies import dialog, htmx, reply
from viewer.live.part import for_page
from viewer.render.language import _
from viewer.render.long_pages import in_parts, render_in_slices
from viewer.studio.extensions import STYLESHEETS
from viewer.studio.position import position_context, position_update
from viewer.studio.review import Review, Viewpoint
from viewer.studio.room import Room, regions_of, room_context
from viewer.table.tab import Tab

pages = Blueprint("replay", __name__)
pages.add_app_template_global(in_slices)


@pages.get("/tables/<table_id>/replay")
def show(table_id: str) -> Response:
    """The whole page, or for htmx only what a step changes."""
    stored = current().store.load(table_id)
    if not stored.table.nonces:
        return reply(render_template("studio/unplayed.html", stored=stored))
    if htmx() and not htmx().history_restore_request:
        return position_update(Review.asked_for(stored))
    try:
        review = Review.asked_for(stored)
    except Forbidden:
        # Someone was sent a player's own address: they get the same position through their own eyes.
        return reply(redirect(url_for(".show", table_id=table_id, at=query(Viewpoint)["at"])))
    room = room_context(review)
    context = position_context(review) | room | {"live": for_page(Room.name, lambda: regions_of(room))}
    context |= {"tab": Tab(stored, review.caller, next(iter(context["own_seats"]), None)), "limits": note}
    page = reply(in_parts(render_in_slices("studio/page.html", **context, stylesheets=STYLESHEETS)))
    # A position becomes a picture by way of an image that the page makes itself.
    page.headers["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return page


@pages.get("/tables/<table_id>/replay/share")
def share(table_id: str) -> Response:
    """A link to the position at `at`, or else to the replay as a whole, which joins a presentation."""
    stored = current().store.load(table_id)
    if query(Viewpoint)["at"] is None or not stored.table.nonces:
        return dialog(
            "studio/share.html", title=_("Invite the others"), path=url_for(".show", table_id=table_id)
        )
    review = Review.asked_for(stored)
    path = review.url() if stored.table.has_ended else review.link("replay.show", at=review.at)
    return dialog("studio/share.html", title=_("Share this position"), path=path)
