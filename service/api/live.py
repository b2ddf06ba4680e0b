"""The API's WebSocket: the caller's view on connecting, and after every change."""

import msgspec
from flask import g, request
from simple_websocket import Server

from events.canonical import Json
from service.api.auth import Visit, bearer, checked_visit
from service.api.routing import blueprint
from service.http import sockets, websocket
from service.http.context import current
from service.live.hub import Watcher
from service.model.stored_table import StoredTable
from service.play.views import full_view

routes = blueprint("live", "Live updates")


@routes.before_request
def admit() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    assert request.view_args
    g.visit = checked_visit(current().store.load(request.view_args["table_id"]), bearer())
    g.players = [] if g.visit.seat is None else [g.visit.player]


@websocket.route(routes, "/tables/<table_id>/live")
@routes.doc(responses={101: {"description": "A WebSocket. Each message is a View."}})
def live(socket: Server, table_id: str) -> None:
    """A WebSocket that sends the caller's view on connecting and after every change."""
    ctx, store = current(), current().store
    visit: Visit = g.pop("visit")
    caller, players, topics = visit.caller, g.players, frozenset([table_id])
    sent: StoredTable | None = None
    seat: int | None = None

    def send(watcher: Watcher) -> None:
        nonlocal sent, seat
        watcher.follow(topics)
        version = watcher.take_news().get(table_id, sent and sent.version)
        if sent and sent.version == version:
            return
        stored = store.cached(table_id)
        if not stored or stored.version != version or (sent and stored.version < sent.version):
            stored = store.load(table_id)
        if not sent or sent.roster_revision != stored.roster_revision:
            seat = checked_visit(stored, caller).seat
        history, seq = stored.history, sent.history.last.seq if sent else stored.history.last.seq
        if (
            not sent
            or seq > history.last.seq
            or (seq == history.last.seq and _beside_the_chain(sent) != _beside_the_chain(stored))
        ):
            socket.send(_as_text(full_view(ctx, stored, seat)))
        # Every step gets its view, even when several were stored before this socket's turn came.
        while seq < history.last.seq:
            step = history.until(seq + 1)
            socket.send(_as_text(full_view(ctx, stored, seat, step)))
            seq = step.last.seq
        sent = stored

    sockets.follow(socket, table_id, players, send)


def _beside_the_chain(stored: StoredTable) -> object:
    """What can change in a view with no new event."""
    return stored.roster.names, stored.roster.annulled


def _as_text(view: Json) -> str:
    return msgspec.json.encode(view).decode()
