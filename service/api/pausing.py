"""Pausing a table."""

from flask import Response

from service.api.auth import Visit, at_table
from service.api.routing import blueprint
from service.api.schemas import View
from service.http.answers import answer
from service.http.context import current
from service.http.limits import unlimited
from service.play.pausing import set_paused
from service.play.views import full_view

routes = blueprint("pausing", "Pausing a game")


@routes.post("/tables/<table_id>/pause")
@at_table
@routes.response(200, View)
def pause(visit: Visit) -> Response:
    """Starts or joins a pause, once no hourglass is running. In a tournament, only the host may."""
    return _set(visit, True)


@routes.delete("/tables/<table_id>/pause")
@at_table
@routes.response(200, View)
@unlimited
def go_on(visit: Visit) -> Response:
    """Asks to resume. A seat that did not ask for the pause gets 409 during the waiting period."""
    return _set(visit, False)


def _set(visit: Visit, paused: bool) -> Response:
    stored = set_paused(current(), visit.stored.id, visit.caller, paused)
    return answer(full_view(current(), stored, visit.seat))
