"""Counts and times every request, and serves /metrics."""

from time import perf_counter

from flask import Flask, Response, request

from service.api.routing import PREFIX
from service.monitoring import logs
from service.monitoring.metrics import CONTENT_TYPE, exposition
from service.timeglas import Timeglas, current

MOVES = ("api_moves.make_move", "pages.moves.make")
UNTIMED = ("static", "health", "metrics")
SLOW_SECONDS = 1.0


def metrics() -> Response:
    return Response(exposition(current()), content_type=CONTENT_TYPE)


def register_monitoring(app: Flask) -> None:
    """After all other routes."""
    app.add_url_rule("/metrics", view_func=metrics)
    timeglas: Timeglas = app.extensions["timeglas"]
    kinds = {
        rule.endpoint: "move" if rule.endpoint in MOVES else "api" if rule.rule.startswith(PREFIX) else "page"
        for rule in app.url_map.iter_rules()
        if not rule.websocket and rule.endpoint not in UNTIMED
    }
    dispatch = app.full_dispatch_request

    # Around the dispatch rather than in hooks, which would cost a move several times as much.
    def timed() -> Response:
        began, rule = perf_counter(), request.url_rule
        response = dispatch()
        if kind := kinds.get(rule.endpoint) if rule else "unknown":
            seconds, status, tally = perf_counter() - began, response.status_code, timeglas.tally
            tally.counts["requests", kind, status] += 1
            tally.observe("request_seconds", kind, seconds)
            if status >= 400 or seconds >= SLOW_SECONDS:
                # The route's pattern: the address itself holds a table's id, or whatever was typed.
                route = rule and f"{request.method} {rule.rule}"
                logs.note("request", route=route, status=status, ms=round(seconds * 1000, 1))
        return response

    app.full_dispatch_request = timed  # type: ignore[method-assign]
