"""The switches for language, theme and hints."""

from flask import Blueprint, Response, request

from viewer.hypermedia import done, reply
from viewer.person import COOKIE_SECONDS
from viewer.preferences import CHOICES, cookie_name

pages = Blueprint("preferences", __name__)


@pages.post("/preferences")
def choose() -> Response:
    chosen = {name: value for name, value in request.form.items() if value in CHOICES.get(name, ())}
    response = done() if chosen.keys() == {"hints"} else reply("", 204, refresh=True)
    for name, value in chosen.items():
        response.set_cookie(cookie_name(name), value, COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response
