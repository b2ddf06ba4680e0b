"""The table page, and what keeps it current: its socket, or else asking."""

from flask import Blueprint, Response, g, redirect, render_template, request
from marshmallow import Schema
from msgspec.structs import replace
from simple_websocket import Server

from events.fields import Switch
from service.http import sockets, websocket
from service.http.context import current
from viewer.http.forms import Hint, form, query, text
from viewer.http.preferences import preferred
from viewer.http.replies import reply
from viewer.http.updates import held
from viewer.render.regions import drawing
from viewer.table.drawing import Wanted, context, only_watches, update_for, update_for_spectators
from viewer.table.lines import PARTS_A_PAGE
from viewer.table.pushing import Pusher, heartbeat, polled
from viewer.table.snapshot import snapshot_of
from viewer.table.tab import Tab

pages = Blueprint("table", __name__)


class Asked(Schema):
    seat = Switch()
    regions = Switch()
    before = Hint(0)


class TabForm(Schema):
    picks = text()
    whole_chat = Switch()
    log_from = Hint()


@pages.get("/tables/<table_id>")
def show(table_id: str) -> Response:
    ctx, tab = current(), Tab.at(table_id)
    if tab.seat is None and query(Asked)["seat"]:
        # Someone was sent a player's own address: for them it is the invitation.
        return reply(redirect(tab.url))
    shown = context(tab, snapshot_of(ctx, tab.stored), Wanted())
    with drawing() as drawn:
        return reply(drawn.whole(render_template("table/page.html", **shown, now=ctx.clock.now())))


@pages.get("/tables/<table_id>/live")
def live(table_id: str) -> Response:
    tab = Tab.at(table_id)
    polls = "Timeglas-Pushed" not in request.headers and "Timeglas-Has" in request.headers
    if polls and current().hub.presence.look_in(table_id, tab.present):
        tab = Tab.at(table_id)
    return _changes(tab, Wanted(**query(TabForm)))


def live_fragment(tab: Tab, **headers: object) -> Response:
    """The answer to a move. A tab whose socket is open is sent the move there, as the others are."""
    if "Timeglas-Pushed" not in request.headers:
        return _changes(tab, replace(Wanted(**form(TabForm)), picks=""), **headers)
    response = reply("", 204, **headers)
    response.headers["Timeglas-Pulse"] = str(tab.stored.version)
    return response


def _changes(tab: Tab, wanted: Wanted, **headers: object) -> Response:
    snapshot = snapshot_of(current(), tab.stored)
    if only_watches(tab):
        drawn = update_for_spectators(snapshot, wanted, held(), preferred("hints"))
    else:
        drawn = update_for(tab, snapshot, wanted, held())
    return polled(drawn, **headers)


@pages.get("/tables/<table_id>/log")
def earlier_lines(table_id: str) -> str:
    """Some of the log from before a page's own part of it, and what asks for the rest."""
    tab = Tab.at(table_id)
    shown = context(tab, snapshot_of(current(), tab.stored), Wanted())
    before = min(query(Asked)["before"], shown["log"].newest)
    return render_template(
        "table/earlier_lines.html", **shown, before=before, oldest=max(before - PARTS_A_PAGE, 0)
    )


@pages.before_request
def admit_socket() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    if request.url_rule and request.url_rule.websocket and request.view_args:
        g.players = Tab.at(request.view_args["table_id"]).present


@websocket.route(pages, "/tables/<table_id>/socket")
def socket(connection: Server, table_id: str) -> None:
    """Unless `regions` are asked for, it carries only the table's version and the time."""
    if query(Asked)["regions"]:
        pusher = Pusher(connection, table_id, g.players, Wanted(**query(TabForm)))
        sockets.follow(connection, table_id, g.players, pusher.send, pusher.hear)
    else:
        sockets.follow(connection, table_id, g.players, lambda version: connection.send(heartbeat(version)))
