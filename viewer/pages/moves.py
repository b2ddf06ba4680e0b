"""Moves and undo, from the table page."""

import msgspec
from flask import Blueprint, Response, request

from events.refusal import N_, Refusal
from events.table.commands import Move
from service import play
from service.problems import Malformed
from service.timeglas import current
from viewer.games import PRESENTERS
from viewer.hypermedia import dialog
from viewer.pages.table import live_fragment
from viewer.scene import Scene
from viewer.tab import Tab

pages = Blueprint("moves", __name__)


@pages.post("/tables/<table_id>/moves")
def make(table_id: str) -> Response:
    tab, form = Tab.at(table_id), request.form
    sitting = tab.sitting
    seat = tab.caller.seat_as(sitting.roster, tab.player)
    try:
        move = play.parsed(sitting, msgspec.json.decode(form.get("move", "")))
    except (msgspec.DecodeError, RecursionError):
        raise Malformed(N_("That is not a move.")) from None
    attempt = play.Attempt(sitting.roster.players[seat].id, move, form.get("prompt", ""))

    if sitting.roster.asks_first and "confirmed" not in form and _is_final(tab, seat, attempt):
        scene = Scene.of(sitting.history, seat, sitting.roster.names)
        phrase = PRESENTERS[sitting.table.game.id].describe_move(move, scene)
        return dialog("table/confirm.html", tab=tab, phrase=phrase, move=form["move"], prompt=attempt.prompt)
    sitting, _ = play.make_move(current(), table_id, tab.caller, attempt)
    return live_fragment(Tab.of(sitting), trigger="moved")


@pages.post("/tables/<table_id>/undo")
def undo(table_id: str) -> Response:
    tab = Tab.at(table_id)
    sitting = play.undo(current(), table_id, tab.caller, tab.player or "", request.form.get("prompt", ""))
    return live_fragment(Tab.of(sitting), trigger="moved")


def _is_final(tab: Tab, seat: int, attempt: play.Attempt) -> bool:
    """Whether the move would be accepted, and could not be undone."""
    history = tab.sitting.history
    if attempt.prompt != history.table.prompt(seat):
        return False
    try:
        return not history.after(Move(seat, attempt.move), current().clock.now()).table.can_undo(seat)
    except Refusal:
        return False
