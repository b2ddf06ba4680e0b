"""A browser is one person. Its cookie is a ring of secrets: its own, and those from private links."""

import re

from flask import Response, g, request

from events.refusal import N_
from service.audit.operator import is_operator
from service.http.context import current
from service.model.caller import Caller, hash_token, new_secret
from service.model.errors import Forbidden, Malformed, TooMany

COOKIE = "timeglas"
OPERATOR_COOKIE = "timeglas-operator"
"""Apart from the ring, so that no private link carries it, and nobody else's request has to look it up."""
COOKIE_SECONDS = 400 * 24 * 3600
SECRETS_A_RING = 40
_SECRET = re.compile(r"[A-Za-z0-9_-]{32}")


def _ring() -> list[str]:
    if "ring" not in g:
        held = request.cookies.get(COOKIE, "").split(".")[:SECRETS_A_RING]
        g.ring = [secret for secret in held if _SECRET.fullmatch(secret)] or [new_secret()]
    ring: list[str] = g.ring
    return ring


def person() -> Caller:
    if "operates" not in g:
        secret = request.cookies.get(OPERATOR_COOKIE)
        g.operates = secret is not None and is_operator(current(), [hash_token(secret)])
    return Caller(tuple(map(hash_token, _ring())), g.operates)


def private_link_secret() -> str:
    return ".".join(_ring())


def continue_as(link_secret: str) -> None:
    """Adds a private link's secrets in front, so that what this browser does next shows on both devices."""
    added = link_secret.split(".")
    if not all(map(_SECRET.fullmatch, added)):
        raise Malformed(N_("This link is incomplete. Copy all of it, and try again."))
    ring = list(dict.fromkeys(added + _ring()))
    if len(ring) > SECRETS_A_RING:
        raise TooMany(N_("A browser can join at most %(limit)s private links."), limit=SECRETS_A_RING)
    g.ring = ring


def _sent_ring() -> list[str]:
    return [*filter(_SECRET.fullmatch, secrets_in(COOKIE)[:SECRETS_A_RING])]


def secrets_in(cookie: str) -> list[str]:
    return [*filter(None, request.cookies.get(cookie, "").split("."))]


def check_cookie() -> None:
    """A browser that keeps no cookie would take seats that nobody holds. It follows the origin's check."""
    if request.method != "POST":
        return
    g.is_from_here = True
    if "Origin" in request.headers and not _sent_ring():
        raise Forbidden(
            N_("Timeglas needs a cookie to know your seat. Allow cookies for this site, and try again.")
        )


def keep_cookie(response: Response) -> Response:
    """Set by the first page, before any seat is taken, so that tabs opened together are one person."""
    ring = private_link_secret()
    if ring != request.cookies.get(COOKIE) or (
        request.method == "GET" and "HX-Request" not in request.headers
    ):
        set_secret_cookie(response, COOKIE, ring)
    return response


def set_secret_cookie(response: Response, name: str, secret: str) -> None:
    secure = request.is_secure or _came_through_tls()
    response.set_cookie(name, secret, COOKIE_SECONDS, secure=secure, httponly=True, samesite="Lax")


def _came_through_tls() -> bool:
    return (current().settings.public_url or "").rstrip("/") == f"https://{request.host}"
