"""Moves and undo, from the table page."""

from flask import Blueprint, Response, g

from events.errors import Malformed, StalePrompt
from events.fields import Switch
from events.record.form import LATEST_TIME
from events.refusal import N_, Refusal
from events.table.commands import Move
from events.table.state import Table
from service.http.bodies import json_in
from service.http.context import current
from service.http.limits import unlimited
from service.http.schemas import Prompted
from service.model.stored_table import StoredTable
from service.play import commands
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.http.forms import Hint, form, text
from viewer.http.replies import dialog, reply
from viewer.table.lateness import too_late
from viewer.table.signatures import sent_signature
from viewer.table.tab import Tab

pages = Blueprint("moves", __name__)


class NewMove(Prompted):
    move = text()
    clicked_at = Hint()
    confirmed = Switch()


@pages.post("/tables/<table_id>/moves")
@unlimited
def make(table_id: str) -> Response:
    sent = form(NewMove)
    tab = _tab_for(table_id, sent["prompt"])
    stored = tab.stored
    seat = tab.caller.seat_as(stored.roster, tab.player)
    move = commands.parsed(stored, _move_in(sent["move"]))
    player = stored.roster.players[seat].id
    clicked = sent["clicked_at"] if (sent["clicked_at"] or 0) <= LATEST_TIME else None
    attempt = commands.Attempt(
        player, move, sent["prompt"], None, g.arrived, clicked, alongside=sent_signature()
    )

    if (
        stored.roster.people.settings.asks_first
        and not sent["confirmed"]
        and (after := _if_final(tab, seat, attempt))
    ):
        scene = Scene.of(stored.history, seat, stored.roster.names)
        phrase = presenter_of(stored.table.game).describe_move(move, scene)
        asked = {"move": sent["move"], "prompt": attempt.prompt}
        # No game ends on a draw from the bag, so this gives nothing away.
        return dialog("table/confirm.html", tab=tab, phrase=phrase, ends_game=after.has_ended, **asked)
    try:
        stored, _ = commands.make_move(current(), table_id, tab.caller, attempt)
    except StalePrompt:
        if notice := too_late(tab, attempt):
            return notice
        raise
    return _moved(stored)


@pages.post("/tables/<table_id>/undo")
def undo(table_id: str) -> Response:
    tab = Tab.at(table_id)
    prompt = form(Prompted)["prompt"]
    stored = commands.undo(current(), table_id, tab.caller, tab.player or "", prompt, sent_signature())
    return _moved(stored)


def _tab_for(table_id: str, prompt: str) -> Tab:
    """The cached table will do if it has the move's prompt. The command checks the rest again."""
    if cached := current().store.cached(table_id):
        tab = Tab.of(cached)
        if tab.seat is not None and cached.table.prompt(tab.seat) == prompt:
            return tab
    return Tab.at(table_id)


def _moved(stored: StoredTable) -> Response:
    """The tab gets the move as the others do. This tells it which version to wait for."""
    response = reply("", 204, trigger="moved")
    response.headers["Timeglas-Pulse"] = str(stored.version)
    return response


def _if_final(tab: Tab, seat: int, attempt: commands.Attempt) -> Table | None:
    """The table after the move, if that would be accepted and could not be undone."""
    history = tab.stored.history
    if attempt.prompt != history.table.prompt(seat):
        return None
    try:
        after = history.after(Move(seat, attempt.move), current().clock.now()).table
    except Refusal:
        return None
    return None if after.can_undo(seat) else after


def _move_in(sent: str) -> object:
    try:
        return json_in(sent.encode())
    except Malformed:
        raise Malformed(N_("That is not a move.")) from None
