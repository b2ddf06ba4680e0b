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
    """Asks for a pause, or joins in one. It waits for the sand to stop. In a tournament, for the host."""
    return _set(visit, True)


@routes.delete("/tables/<table_id>/pause")
@at_table
@routes.response(200, View)
@unlimited
def go_on(visit: Visit) -> Response:
    """The word to go on. From a seat that did not ask, it is a 409 until the wait is over."""
    return _set(visit, False)


def _set(visit: Visit, paused: bool) -> Response:
    stored = set_paused(current(), visit.stored.id, visit.caller, paused)
    return answer(full_view(current(), stored, visit.seat))
