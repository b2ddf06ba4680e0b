"""Invitations and private links."""

from flask import Blueprint, Response, render_template, request, url_for

from service import seat_links
from service.timeglas import current
from viewer.hypermedia import dialog, go_to
from viewer.person import continue_as, person, private_link_secret
from viewer.sharing import shared_link
from viewer.tab import Tab, table_url

pages = Blueprint("links", __name__)


@pages.get("/tables/<table_id>/invitation")
def invitation(table_id: str) -> Response:
    return dialog("table/invitation_dialog.html", sitting=current().store.load(table_id))


@pages.post("/private-link")
def everything() -> Response:
    link = shared_link(url_for(".offer"), private_link_secret())
    return dialog("private_link.html", link=link, kind="everything", name=None)


@pages.get("/continue")
def offer() -> str:
    return render_template("continue.html", sitting=None)


@pages.post("/continue")
def accept() -> Response:
    continue_as(request.form.get("secret", ""))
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
    return render_template("continue.html", sitting=current().store.load(table_id))


@pages.post("/tables/<table_id>/claim")
def accept_seat(table_id: str) -> Response:
    _, seat = seat_links.claim(current(), table_id, person(), request.form.get("secret", ""))
    return go_to(table_url(table_id, seat))


def _seat_link(table_id: str, player_id: str, secret: str, kind: str) -> Response:
    name = next(player.name for player in Tab.at(table_id).sitting.roster.players if player.id == player_id)
    link = shared_link(url_for(".offer_seat", table_id=table_id), secret)
    return dialog("private_link.html", link=link, kind=kind, name=name)
