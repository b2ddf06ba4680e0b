"""The short replay of what has happened since a player's last turn."""

from flask import Blueprint, Response, render_template
from marshmallow import Schema

from events.errors import Conflict
from events.fields import Switch
from events.refusal import N_
from viewer.http.forms import Hint, query
from viewer.http.replies import dialog, reply
from viewer.table.since import Since
from viewer.table.tab import Tab

pages = Blueprint("since", __name__)
pages.add_app_template_global(Since.on_return, "since_last_turn")


class Frame(Schema):
    number = Hint()
    paused = Switch()


@pages.get("/tables/<table_id>/since")
def show(table_id: str) -> Response:
    """The dialog, or with a `number` one of its frames. Frame 0 is the position that the player left."""
    tab, asked = Tab.at(table_id), query(Frame)
    since = Since(tab, tab.caller.seat_as(tab.stored.roster, tab.player))
    if not tab.stored.table.nonces or not since.lines:
        raise Conflict(N_("Nothing has happened since your last turn."))
    number = min(asked["number"] or 0, len(since.lines))
    line = since.lines[number - 1] if number else None
    frame = {
        "tab": tab,
        "scene": since.scene(line.first.seq if line else since.lines[0].first.seq - 1),
        "line": line,
        "number": number,
        "last": len(since.lines),
        "plays": not asked["paused"] and number < len(since.lines),
    }
    if asked["number"] is None:
        return dialog("since/dialog.html", **frame)
    return reply(render_template("since/frame.html", **frame))
