"""The API's WebSocket: the caller's view on connecting, and after every change."""

from flask import g, request
from simple_websocket import Server

from service import sockets
from service.api.auth import Visit, bearer, checked_visit
from service.api.routing import blueprint
from service.sitting import Sitting
from service.timeglas import current
from service.views import full_view

routes = blueprint("live", "Live updates")


@routes.before_request
def admit() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    assert request.view_args
    g.visit = checked_visit(current().store.load(request.view_args["table_id"]), bearer())
    g.players = [] if g.visit.seat is None else [g.visit.player]
    sockets.without_compression()


@sockets.sock.route("/tables/<table_id>/live", bp=routes)  # type: ignore[untyped-decorator]
@routes.doc(responses={101: {"description": "A WebSocket. Each message is a View."}})
def live(socket: Server, table_id: str) -> None:
    """A WebSocket that sends the caller's view on connecting and after every change."""
    timeglas, store = current(), current().store
    visit: Visit = g.pop("visit")
    caller, players = visit.caller, g.players
    sent: Sitting | None = None
    seat: int | None = None

    def send(pulse: int | None) -> None:
        nonlocal sent, seat
        if sent and sent.pulse == pulse:
            return
        sitting = store.cached(table_id)
        if not sitting or sitting.pulse != pulse or (sent and sitting.pulse < sent.pulse):
            sitting = store.load(table_id)
        if not sent or sent.revision != sitting.revision:
            seat = checked_visit(sitting, caller).seat
        history, seq = sitting.history, sent.history.last.seq if sent else sitting.history.last.seq
        if (
            not sent
            or seq > history.last.seq
            or (seq == history.last.seq and _beside_the_chain(sent) != _beside_the_chain(sitting))
        ):
            sockets.send_text(socket, full_view(timeglas, sitting, seat))
        # Every step gets its view, even when several were stored before this socket's turn came.
        while seq < history.last.seq:
            step = history.until(seq + 1)
            sockets.send_text(socket, full_view(timeglas, sitting, seat, step))
            seq = step.last.seq
        sent = sitting

    sockets.follow(socket, table_id, players, send)


def _beside_the_chain(sitting: Sitting) -> object:
    """What can change in a view with no new event."""
    return sitting.roster.names, sitting.roster.annulled
