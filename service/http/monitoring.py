"""Counts and times every request, and serves /metrics."""

from time import perf_counter

from flask import Flask, Response, g, request

from service.context import Context
from service.http.answers import PREFIX
from service.http.context import current
from service.monitoring import logs
from service.monitoring.metrics import CONTENT_TYPE, exposition

MOVES = ("api_moves.make_move", "pages.moves.make")
UNTIMED = ("static", "health", "metrics")
SLOW_SECONDS = 1.0


def metrics() -> Response:
    ctx = current()
    return Response(
        exposition(ctx.tally, ctx.counters, ctx.side_store, ctx.clock.now()), content_type=CONTENT_TYPE
    )


def register_monitoring(app: Flask) -> None:
    """After all other routes, and before any hook that can answer in their place."""
    app.add_url_rule("/metrics", view_func=metrics)
    ctx: Context = app.extensions["timeglas"]
    kinds = {
        rule.endpoint: "move" if rule.endpoint in MOVES else "api" if rule.rule.startswith(PREFIX) else "page"
        for rule in app.url_map.iter_rules()
        if not rule.websocket and rule.endpoint not in UNTIMED
    }

    @app.before_request
    def begin() -> None:
        g.began = perf_counter()

    @app.after_request
    def count(response: Response) -> Response:
        began, rule = g.began, request.url_rule
        if kind := kinds.get(rule.endpoint) if rule else "unknown":
            seconds, status, tally = perf_counter() - began, response.status_code, ctx.tally
            tally.counts["requests", kind, status] += 1
            tally.observe("request_seconds", kind, seconds)
            if status >= 400 or seconds >= SLOW_SECONDS:
                # The route's pattern: the address itself holds a table's id, or whatever was typed.
                route = rule and f"{request.method} {rule.rule}"
                logs.note("request", route=route, status=status, ms=round(seconds * 1000, 1))
        return response
