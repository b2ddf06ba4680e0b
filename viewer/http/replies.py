"""The ways in which a page's request is answered, through htmx-flask."""

from typing import Any

import htmx_flask
from flask import Response, redirect, render_template


def htmx() -> Any:
    """The request's htmx headers. False unless htmx made the request."""
    return htmx_flask.request.htmx


def reply(*body: object, **headers: object) -> Response:
    response: Response = htmx_flask.make_response(*body, **headers)
    return response


def go_to(url: str) -> Response:
    return reply("", 204, redirect=url) if htmx() else reply(redirect(url, 303))


def done() -> Response:
    """It worked, and the page should fetch itself again."""
    return reply("", 204, trigger="changed")


def dialog(template: str, **context: object) -> Response:
    return reply(render_template(template, **context), retarget="#dialog", reswap="innerHTML")
