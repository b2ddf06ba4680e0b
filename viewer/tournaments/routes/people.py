"""Joining a tournament, sitting out and leaving, a link to one’s place, and erasing a name."""

from typing import get_args

from flask import Blueprint, Response, render_template, url_for
from marshmallow import Schema

from events.fields import one_of
from events.tournament.facts import Attendance
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.play import devices
from service.tournaments import people
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done, go_to, htmx
from viewer.tournaments.evening import Evening

pages = Blueprint("tournament_people", __name__)


class NewPlayer(Schema):
    name = text()


class Attending(Schema):
    attendance = one_of(get_args(Attendance), required=True)


class Link(Schema):
    secret = text()


@pages.post("/tournaments/<tournament_id>/players")
@limited(rates.GUESTS)
def join(tournament_id: str) -> Response:
    people.join(current(), tournament_id, person(), form(NewPlayer)["name"], unique=True)
    return done() if htmx() else _to_page(tournament_id)


@pages.get("/tournaments/<tournament_id>/players/<player_id>")
def offer(tournament_id: str, player_id: str) -> Response:
    evening = Evening.at(tournament_id)
    number = people.own_or_hosted(evening.stored, evening.caller, player_id)
    return dialog("tournaments/player.html", evening=evening, player=evening.stored.roster.players[number])


@pages.post("/tournaments/<tournament_id>/players/<player_id>/attendance")
def attend(tournament_id: str, player_id: str) -> Response:
    people.attend(current(), tournament_id, person(), player_id, form(Attending)["attendance"])
    return done()


@pages.post("/tournaments/<tournament_id>/players/<player_id>/erase")
def erase(tournament_id: str, player_id: str) -> Response:
    people.erase_name(current(), tournament_id, person(), player_id)
    return done()


@pages.get("/tournaments/<tournament_id>/claim")
def offer_place(tournament_id: str) -> str:
    return render_template("tournaments/claim.html", evening=Evening.at(tournament_id))


@pages.post("/tournaments/<tournament_id>/claim")
def accept_place(tournament_id: str) -> Response:
    """The link is used up, so whoever made it cannot look through the player's eyes afterwards."""
    devices.claim(
        current(), current().tournaments.load(tournament_id), person(), form(Link)["secret"], once=True
    )
    return _to_page(tournament_id)


def _to_page(tournament_id: str) -> Response:
    return go_to(url_for("pages.tournament.show", tournament_id=tournament_id))
