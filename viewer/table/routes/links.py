"""Invitations and private links."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for
from marshmallow import Schema, post_load

from events.canonical import Json
from events.people.caller import Caller
from service.http.context import current
from service.play import devices
from viewer.http.forms import form, text
from viewer.http.pasted import without_punctuation
from viewer.http.person import continue_as, person, private_link_secret
from viewer.http.replies import dialog, go_to
from viewer.http.sharing import shared_link
from viewer.table.tab import table_url

pages = Blueprint("links", __name__)


class Link(Schema):
    secret = text()

    @post_load
    def as_it_was_given(self, link: Json, **kwargs: Any) -> Json:
        return {"secret": without_punctuation(link["secret"])}


@pages.get("/tables/<table_id>/invitation")
def invitation(table_id: str) -> Response:
    return dialog("table/invitation_dialog.html", stored=current().store.load(table_id))


@pages.post("/private-link")
def everything() -> Response:
    link = shared_link(url_for(".offer"), private_link_secret())
    return dialog("private_link.html", link=link, name=None)


@pages.get("/continue")
def offer() -> str:
    return render_template("continue.html", stored=None)


@pages.post("/continue")
def accept() -> Response:
    continue_as(form(Link)["secret"])
    return go_to(url_for("pages.front.show"))


@pages.post("/tables/<table_id>/players/<player_id>/link")
def share_seat(table_id: str, player_id: str) -> Response:
    stored = current().store.load(table_id)
    name = stored.roster.names[person(stored).seat_as(stored.roster, player_id)]
    secret = devices.share(current(), stored, person(stored), player_id)
    link = shared_link(url_for(".offer_seat", table_id=table_id), secret)
    return dialog("private_link.html", link=link, name=name, placement=stored.roster.placement)


@pages.get("/tables/<table_id>/claim")
def offer_seat(table_id: str) -> str:
    return render_template("continue.html", stored=current().store.load(table_id))


@pages.post("/tables/<table_id>/claim")
def accept_seat(table_id: str) -> Response:
    stored, secret = current().store.load(table_id), form(Link)["secret"]
    devices.claim(current(), stored, person(stored), secret)
    return go_to(table_url(table_id, next(iter(Caller.holding(secret).seats(stored.roster)), None)))
