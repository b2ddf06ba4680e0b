"""A link that is copied out of a sentence often takes the sentence's punctuation along."""

import re
from urllib.parse import unquote

from flask import Response, current_app, redirect, request

from service.http.answers import PREFIX
from viewer.http.replies import reply

PUNCTUATION = "/.,;:!?)]>\"'*»«”“’… \u3002\u00a0"
_ENDS_IN_A_PLACE = re.compile(
    r"(?P<meant>(?:[!-~]*&)?(?:seat|at|pass|player)=\w++)(?P<after>[^&]*)", re.ASCII
)
"""Any other query may end in what somebody typed."""


def without_punctuation(pasted: str) -> str:
    return unquote(pasted).rstrip(PUNCTUATION)


def forgive_punctuation() -> Response | None:
    """Leads on to the address that was meant. The browser takes the #secret along."""
    if request.method != "GET" or request.path.startswith(PREFIX):
        return None
    if request.url_rule is None:
        path, routes = request.path.rstrip(PUNCTUATION) or "/", current_app.create_url_adapter(request)
        return reply(redirect(path)) if path != request.path and routes and routes.test(path, "GET") else None
    place = _ENDS_IN_A_PLACE.fullmatch(request.query_string.decode("latin-1"))
    if place and place["after"] and not without_punctuation(place["after"]):
        return reply(redirect(f"{request.path}?{place['meant']}"))
    return None
