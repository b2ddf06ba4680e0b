"""Keeps other sites from acting through a player's browser, and pages from reaching other sites."""

from urllib.parse import urlsplit

from flask import Response, request

from events.errors import Forbidden
from events.refusal import N_
from service.http.bodies import body_of
from service.http.context import current

POLICY = "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'; object-src 'none'"


def add_security_headers(response: Response) -> None:
    headers = response.headers
    headers["X-Content-Type-Options"] = "nosniff"
    headers.setdefault("Cache-Control", "no-store")
    headers.setdefault("Content-Security-Policy", POLICY)
    headers["Referrer-Policy"] = "same-origin"


def check_form_length() -> None:
    """A form that does not state its length would be cut off at the limit, and acted on."""
    if "Transfer-Encoding" in request.headers and request.mimetype == "application/x-www-form-urlencoded":
        body_of(request)


def check_origin() -> None:
    """For whatever acts on the cookie: requests that change something, and sockets."""
    if request.method in ("GET", "HEAD", "OPTIONS") and "Upgrade" not in request.headers:
        return
    origin = request.headers.get("Origin")
    if origin is None:
        # Browsers name the origin of every such request, so this is a program that was given the cookie.
        ours = request.headers.get("Sec-Fetch-Site", "none") in ("none", "same-origin")
    else:
        public = urlsplit(current().settings.public_url or "").netloc
        ours = origin.lower().partition("://")[2] in {request.host.lower(), public.lower()} - {""}
    if ours:
        return
    if origin and origin != "null" and not current().settings.public_url:
        raise Forbidden(
            N_(
                "That request came from another site, so it was refused. If this server is behind a proxy, "
                "start it with --public-url and the address that people open."
            )
        )
    raise Forbidden(N_("That request came from another site, so it was refused."))
