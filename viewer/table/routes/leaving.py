"""Handing a seat to a bot and taking it back, resigning, and voting to abandon the game."""

from flask import Blueprint, Response

from events.refusal import N_
from service.http.context import current
from service.http.limits import unlimited
from service.model.errors import Conflict
from service.play import absence, leaving
from viewer.http.forms import form
from viewer.http.person import person
from viewer.http.replies import dialog, done
from viewer.table.routes.bots import Level
from viewer.table.tab import Tab

pages = Blueprint("leaving", __name__)
pages.add_app_template_global(leaving.voters, "abandon_voters")
pages.add_app_template_global(leaving.votes, "abandon_votes")


@pages.app_template_global()
def absences(tab: Tab) -> list[absence.Absence]:
    return absence.absences(current(), tab.stored)


@pages.get("/tables/<table_id>/leaving")
def offer(table_id: str) -> Response:
    tab = Tab.at(table_id)
    tab.caller.seat_as(tab.stored.roster, tab.player)
    if tab.stored.table.status == "open":
        raise Conflict(N_("The game has not started yet."))
    return dialog("leaving/dialog.html", tab=tab, stored=tab.stored)


@pages.post("/tables/<table_id>/players/<player_id>/bot")
@unlimited
def hand_over(table_id: str, player_id: str) -> Response:
    leaving.hand_over(current(), table_id, person(), player_id, form(Level)["level"])
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/back")
def take_back(table_id: str, player_id: str) -> Response:
    leaving.hand_over(current(), table_id, person(), player_id, None)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/mind")
@unlimited
def mind(table_id: str, player_id: str) -> Response:
    absence.vote(current(), table_id, person(), player_id, agrees=True)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/wait")
def wait(table_id: str, player_id: str) -> Response:
    absence.vote(current(), table_id, person(), player_id, agrees=False)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/resign")
@unlimited
def resign(table_id: str, player_id: str) -> Response:
    leaving.resign(current(), table_id, person(), player_id)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/abandon")
@unlimited
def vote(table_id: str, player_id: str) -> Response:
    leaving.vote(current(), table_id, person(), player_id, abandon=True)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/play-on")
def withdraw(table_id: str, player_id: str) -> Response:
    leaving.vote(current(), table_id, person(), player_id, abandon=False)
    return done()
