"""Handing a seat to a bot and taking it back, resigning, and voting to abandon the game."""

from flask import Blueprint, Response

from events.errors import Conflict
from events.people import leaving
from events.people.decide import Command
from events.refusal import N_
from service.http.context import current
from service.http.limits import unlimited
from service.play.people import act, act_signed
from viewer.http.forms import form
from viewer.http.person import person
from viewer.http.replies import dialog, done
from viewer.table.routes.bots import Level
from viewer.table.signatures import sent_signature
from viewer.table.tab import Tab

pages = Blueprint("leaving", __name__)
pages.add_app_template_global(leaving.abandon_votes)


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
    level = form(Level)["level"]
    return _signed(table_id, lambda draft: leaving.hand_over(draft, player_id, level))


@pages.post("/tables/<table_id>/players/<player_id>/back")
def take_back(table_id: str, player_id: str) -> Response:
    return _signed(table_id, lambda draft: leaving.take_back(draft, player_id))


@pages.post("/tables/<table_id>/players/<player_id>/mind")
@unlimited
def mind(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), leaving.vote_for_bot, player_id, in_advance=True)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/wait")
def wait(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), leaving.withdraw_bot_vote, player_id)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/resign")
@unlimited
def resign(table_id: str, player_id: str) -> Response:
    return _signed(table_id, lambda draft: leaving.resign(draft, player_id))


@pages.post("/tables/<table_id>/players/<player_id>/abandon")
@unlimited
def vote(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), leaving.vote_to_abandon, player_id, agrees=True)
    return done()


@pages.post("/tables/<table_id>/players/<player_id>/play-on")
def withdraw(table_id: str, player_id: str) -> Response:
    act(current(), table_id, person(), leaving.vote_to_abandon, player_id, agrees=False)
    return done()


def _signed(table_id: str, command: Command) -> Response:
    act_signed(current(), table_id, person(), command, sent_signature())
    return done()
