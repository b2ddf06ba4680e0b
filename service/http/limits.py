"""Guards each route by the limits that it declares. One that has none, such as a move's, pays nothing."""

from collections.abc import Callable, Sequence
from functools import wraps
from typing import Any, TypeVar

from flask import Flask, g, request
from werkzeug.routing import BaseConverter, Rule

from service.context import Context
from service.http import rates
from service.http.clients import network_of
from service.http.rates import Rate
from service.http.socket_room import SocketRoom
from service.http.uploads import UPLOAD_BYTES
from service.store import keys

View = Callable[..., Any]
V = TypeVar("V", bound=View)


def limited(*spent: Rate) -> Callable[[V], V]:
    """Declares a view's rates, right above its `def`. One that changes something has CHANGES otherwise."""

    def declare(view: V) -> V:
        vars(view)["rates"] = spent
        return view

    return declare


def unlimited(view: V) -> V:
    """For what brings a game to its end, and what must work while the store does not."""
    return limited()(view)


class Id(BaseConverter):
    """Every part of an address that is not a number. Anything odder is a 404, and never part of a key."""

    regex = keys.ID


def rates_of(app: Flask, rule: Rule) -> Sequence[Rate]:
    only_reads = set(rule.methods or ()) <= {"GET", "HEAD", "OPTIONS"}
    return getattr(app.view_functions[rule.endpoint], "rates", () if only_reads else (rates.CHANGES,))


def register_limits(app: Flask) -> None:
    """After all routes."""
    ctx: Context = app.extensions["timeglas"]
    counted = ctx.settings.rate_limits
    room = SocketRoom(counts_addresses=counted)
    for endpoint, rule in {rule.endpoint: rule for rule in app.url_map.iter_rules()}.items():
        if rule.websocket:
            app.view_functions[endpoint] = _if_room(app.view_functions[endpoint], room)
        elif counted and (spent := rates_of(app, rule)):
            app.view_functions[endpoint] = _at_rates(app.view_functions[endpoint], ctx, spent)


def _at_rates(view: View, ctx: Context, spent: Sequence[Rate]) -> View:
    @wraps(view)
    def counted(**parts: Any) -> Any:
        body_bytes = min(request.content_length or UPLOAD_BYTES, UPLOAD_BYTES)
        for rate in spent:
            rates.spend(ctx, rate, network_of(request.remote_addr), body_bytes)
        return view(**parts)

    return counted


def _if_room(view: View, room: SocketRoom) -> View:
    @wraps(view)
    def placed(**parts: str) -> Any:
        seats = [" ".join([*parts.values(), player]) for player in g.players]
        with room.place(network_of(request.remote_addr), seats):
            return view(**parts)

    return placed
