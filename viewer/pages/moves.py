"""Moves and undo, from the table page."""

import msgspec
from flask import Blueprint, Response, request

from events.record.form import LATEST_TIME
from events.refusal import N_, Refusal
from events.table.commands import Move
from service import play, refusals
from service.problems import Malformed, StalePrompt
from service.timeglas import current
from viewer.disputes.lateness import too_late
from viewer.games import PRESENTERS
from viewer.hypermedia import dialog
from viewer.pages.table import live_fragment
from viewer.scene import Scene
from viewer.tab import Tab

pages = Blueprint("moves", __name__)


@pages.post("/tables/<table_id>/moves")
def make(table_id: str) -> Response:
    arrived = refusals.arrival(current())
    tab, form = Tab.at(table_id), request.form
    sitting = tab.sitting
    seat = tab.caller.seat_as(sitting.roster, tab.player)
    try:
        move = play.parsed(sitting, msgspec.json.decode(form.get("move", "")))
    except (msgspec.DecodeError, RecursionError):
        raise Malformed(N_("That is not a move.")) from None
    claim = form.get("clicked_at", -1, type=int)
    clicked = claim if 0 <= claim <= LATEST_TIME else None
    player = sitting.roster.players[seat].id
    attempt = play.Attempt(player, move, form.get("prompt", ""), None, arrived, clicked)

    if sitting.roster.asks_first and "confirmed" not in form and _is_final(tab, seat, attempt):
        scene = Scene.of(sitting.history, seat, sitting.roster.names)
        phrase = PRESENTERS[sitting.table.game.id].describe_move(move, scene)
        return dialog("table/confirm.html", tab=tab, phrase=phrase, move=form["move"], prompt=attempt.prompt)
    try:
        sitting, _ = play.make_move(current(), table_id, tab.caller, attempt)
    except StalePrompt:
        if notice := too_late(tab, attempt):
            return notice
        raise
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
