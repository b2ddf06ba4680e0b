"""Invitations and private links."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for
from marshmallow import Schema, post_load

from events.canonical import Json
from service.http.context import current
from service.play import seat_links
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
    return dialog("private_link.html", link=link, kind="everything", name=None)


@pages.get("/continue")
def offer() -> str:
    return render_template("continue.html", stored=None)


@pages.post("/continue")
def accept() -> Response:
    continue_as(form(Link)["secret"])
    return go_to(url_for("pages.front.show"))


@pages.post("/tables/<table_id>/players/<player_id>/link")
def share_seat(table_id: str, player_id: str) -> Response:
    secret = seat_links.share_seat(current(), table_id, person(), player_id)
    return _seat_link(table_id, player_id, secret, "seat")


@pages.post("/tables/<table_id>/players/<player_id>/reissue")
def reissue(table_id: str, player_id: str) -> Response:
    secret = seat_links.reissue(current(), table_id, person(), player_id)
    return _seat_link(table_id, player_id, secret, "reissued")


@pages.get("/tables/<table_id>/claim")
def offer_seat(table_id: str) -> str:
    return render_template("continue.html", stored=current().store.load(table_id))


@pages.post("/tables/<table_id>/claim")
def accept_seat(table_id: str) -> Response:
    _, seat = seat_links.claim(current(), table_id, person(), form(Link)["secret"])
    return go_to(table_url(table_id, seat))


def _seat_link(table_id: str, player_id: str, secret: str, kind: str) -> Response:
    roster = current().store.load(table_id).roster
    name = next(
        name for name, player in zip(roster.names, roster.players, strict=True) if player.id == player_id
    )
    link = shared_link(url_for(".offer_seat", table_id=table_id), secret)
    return dialog("private_link.html", link=link, kind=kind, name=name)
