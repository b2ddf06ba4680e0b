"""Handing a seat to a bot and taking it back, resigning, and voting to abandon the game."""

from flask import Blueprint, Response

from events.refusal import N_
from service import leaving
from service.problems import Conflict
from service.timeglas import current
from viewer.hypermedia import dialog, done
from viewer.pages.bots import asked_level
from viewer.person import person
from viewer.tab import Tab

pages = Blueprint("leaving", __name__)
pages.add_app_template_global(leaving.voters, "abandon_voters")
pages.add_app_template_global(leaving.votes, "abandon_votes")


@pages.get("/tables/<table_id>/leaving")
def offer(table_id: str) -> Response:
    tab = Tab.at(table_id)
    tab.caller.seat_as(tab.sitting.roster, tab.player)
    if tab.sitting.table.status == "open":
        raise Conflict(N_("The game has not started yet."))
    return dialog("leaving/dialog.html", tab=tab, sitting=tab.sitting)


@pages.post("/tables/<table_id>/players/<player_id>/bot")
def hand_over(table_id: str, player_id: str) -> Response:
    leaving.hand_over(current(), table_id, person(), player_id, asked_level())
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/back")
def take_back(table_id: str, player_id: str) -> Response:
    leaving.hand_over(current(), table_id, person(), player_id, None)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/resign")
def resign(table_id: str, player_id: str) -> Response:
    leaving.resign(current(), table_id, person(), player_id)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/abandon")
def vote(table_id: str, player_id: str) -> Response:
    leaving.vote(current(), table_id, person(), player_id, abandon=True)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/play-on")
def withdraw(table_id: str, player_id: str) -> Response:
    leaving.vote(current(), table_id, person(), player_id, abandon=False)
    return done()
