"""The replay studio's page, and the two fragments that keep it current."""

from flask import Blueprint, Response, redirect, render_template, url_for

from events.errors import Forbidden
from service.http.context import current
from service.review.notes import note
from service.slices import in_slices
from viewer.http.forms import query
from viewer.http.protection import POLICY
from viewer.http.replies import dialog, htmx, reply
from viewer.render.language import _
from viewer.render.parts import render_in_parts
from viewer.studio.extensions import STYLESHEETS
from viewer.studio.outline import Outline
from viewer.studio.position import position_context, position_update
from viewer.studio.review import Review, Viewpoint
from viewer.studio.room import room_context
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
    context = position_context(review) | room_context(review)
    context |= {"tab": Tab(stored, review.caller, next(iter(context["own_seats"]), None)), "limits": note}
    page = _in_parts("studio/page.html", **context, outline=Outline.of(review), stylesheets=STYLESHEETS)
    # A position becomes a picture by way of an image that the page makes itself.
    page.headers["Content-Security-Policy"] = f"{POLICY}; img-src 'self' data:"
    return page


@pages.get("/tables/<table_id>/replay/room")
def room(table_id: str) -> Response:
    """Who presents and who may write, and the outline unless the page has this `version` of it."""
    stored = current().store.load(table_id)
    if not stored.table.nonces:
        return reply("", 204)
    review = Review.asked_for(stored)
    return _in_parts("studio/update.html", **room_context(review), outline=Outline.of(review))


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


def _in_parts(template: str, **context: object) -> Response:
    parts = render_in_parts(template, **context)
    return reply(in_slices(parts) if parts[1:] else parts[0])
