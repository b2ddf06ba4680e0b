"""The table page, the fragment that keeps it current, and the socket that says when to fetch that."""

import json
from typing import Any

from flask import Blueprint, Response, g, redirect, render_template, request
from marshmallow import Schema
from simple_websocket import Server

from events.fields import Switch
from service.http import sockets, websocket
from service.http.context import current
from service.play import chat
from service.play.views import receipt
from viewer.games import PRESENTERS
from viewer.games.narration import latest_lines, outcome
from viewer.games.scene import Scene
from viewer.http.forms import form, query, text
from viewer.http.replies import htmx, reply
from viewer.table.tab import Tab

LOG_LINES = 30
CHAT_LINES = 100
PICKS_LENGTH = 1000

pages = Blueprint("table", __name__)


class Asked(Schema):
    seat = Switch()
    picks = text()
    everything = text()


@pages.get("/tables/<table_id>")
def show(table_id: str) -> Response:
    tab = Tab.at(table_id)
    if tab.seat is None and query(Asked)["seat"]:
        # Someone was sent a player's own address: for them it is the invitation.
        return reply(redirect(tab.url))
    return reply(render_template("table/page.html", **_context(tab, picks="")))


@pages.get("/tables/<table_id>/live")
def live(table_id: str) -> Response:
    return live_fragment(Tab.at(table_id), query(Asked)["picks"])


def live_fragment(tab: Tab, picks: str = "", **headers: object) -> Response:
    moved = not (htmx().current_url or tab.url).partition("#")[0].endswith(tab.url)
    fragment = render_template("table/fragment.html", **_context(tab, picks))
    response = reply(fragment, replace_url=tab.url if moved else None, **headers)
    response.headers["Timeglas-Pulse"] = str(tab.stored.version)
    return response


def _context(tab: Tab, picks: str) -> dict[str, Any]:
    ctx, stored = current(), tab.stored
    # While the device is on its way to the next player, it shows nobody's secrets.
    eyes = tab.seat if tab.hand_to is None else None
    scene = Scene.of(
        stored.history,
        eyes,
        stored.roster.names,
        playable=eyes is not None,
        picks=tuple(picks[:PICKS_LENGTH].split()),
        connected=None if stored.roster.imported else ctx.hub.presence.connected(stored.id, stored.roster),
    )
    everything = bool(query(Asked)["everything"] or form(Asked)["everything"])
    return {
        "tab": tab,
        "stored": stored,
        "scene": scene,
        "presenter": PRESENTERS[stored.table.game.id],
        "picks": picks,
        "lines": latest_lines(scene, None if everything else LOG_LINES),
        "chat": chat.lines(ctx, stored.id, chat.LINES_A_TABLE if everything else CHAT_LINES),
        "more_chat": not everything and CHAT_LINES,
        "outcome": outcome,
        "receipt": None if tab.seat is None else receipt(ctx, stored, stored.history),
        "now": ctx.clock.now(),
    }


@pages.before_request
def admit_socket() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    if request.url_rule and request.url_rule.websocket and request.view_args:
        tab = Tab.at(request.view_args["table_id"])
        seats = tab.own_seats if tab.passed_round else [] if tab.seat is None else [tab.seat]
        g.players = [tab.stored.roster.players[seat].id for seat in seats]


@websocket.route(pages, "/tables/<table_id>/socket")
def socket(connection: Server, table_id: str) -> None:
    """Carries only the table's version and the time, so it can leak nothing."""
    clock = current().clock

    def send(version: int | None) -> None:
        connection.send(json.dumps({"pulse": version, "now": clock.now()}))

    sockets.follow(connection, table_id, g.players, send)
