"""A page's socket, and what it asks instead when it has none. Both give the same updates."""

from dataclasses import asdict
from functools import partial
from typing import Any
from urllib.parse import parse_qsl

from flask import Blueprint, Response, current_app, g, request, url_for
from marshmallow import Schema
from simple_websocket import Server

from service.http import sockets, websocket
from service.http.context import current
from viewer.http.forms import query, text
from viewer.http.replies import reply
from viewer.http.updates import BETWEEN, cookies_digest, digests_in
from viewer.live.feed import Feed, Held
from viewer.live.part import Page, Part

pages = Blueprint("live", __name__)


class About(Schema):
    name = text(data_key="page")
    dispute_id = text()
    game_id = text()


@pages.app_template_global()
def live_address(endpoint: str, **more: Any) -> str:
    """Those of a table's pages have its id in the path, so that `person` covers a passed device's seats."""
    about: dict[str, Any] = {name: value for name, value in asdict(Page.being_drawn()).items() if value}
    about["page"] = about.pop("name", None)
    return url_for(f"pages.live.{endpoint}", **about | more)


@pages.get("/live")
@pages.get("/tables/<table_id>/live")
@pages.get("/tournaments/<tournament_id>/live")
def poll(**place: str) -> Response:
    about: dict[str, Any] = query(About) | place
    parts = _parts_in(Page(**about), request.headers.get("Timeglas-Has", ""))
    response = reply(BETWEEN.join(part.update(held).text for part, held in parts))
    response.headers["Timeglas-Now"] = str(current().clock.now())
    response.headers["Timeglas-Cookies"] = cookies_digest()
    return response


@pages.before_request
def admit_socket() -> None:
    """A refusal must come before the upgrade, while it can still have a status."""
    if request.url_rule and request.url_rule.websocket:
        g.page = Page(**query(About), **request.view_args or {}, is_pushed=True)
        g.players = [player for kind in _kinds().values() for player in kind.players_on(g.page)]


@websocket.route(pages, "/socket", "/tables/<table_id>/socket", "/tournaments/<tournament_id>/socket")
def socket(connection: Server, **place: str) -> None:
    feed, table_id = Feed(connection, partial(_parts_in, g.page)), g.page.table_id
    sockets.follow(connection, table_id, g.players if table_id else (), feed.send, feed.hear)


def _kinds() -> dict[str, type[Part]]:
    kinds: dict[str, type[Part]] = current_app.extensions["live_parts"]
    return kinds


def _parts_in(page: Page, has: str) -> list[tuple[Part, Held]]:
    """`has` is a query of each part's name and its regions' digests. It is never in an address, or a log."""
    said = dict(parse_qsl(has, keep_blank_values=True))
    return [(kind(page), digests_in(said[name])) for name, kind in _kinds().items() if name in said]
