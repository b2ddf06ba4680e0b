"""A browser is one person. Its cookie is a ring of secrets: its own, and those from private links."""

import re
from contextlib import suppress

from flask import Response, g, request

from events.errors import Damaged, Forbidden, Malformed, NotFound, TooMany
from events.people.caller import Caller, hash_token
from events.refusal import N_
from service.audit.operator import is_operator
from service.http.context import current
from service.model.ids import new_secret
from service.model.stored_table import StoredTable
from service.play.passing import with_seats_covered

COOKIE = "timeglas"
OPERATOR_COOKIE = "timeglas-operator"
"""Apart from the ring, so that no private link carries it, and nobody else's request has to look it up."""
MARK_COOKIE = "timeglas-mark"
"""No secret. It changes with the person, so that an open page can tell: see identity.js."""
COOKIE_SECONDS = 400 * 24 * 3600
SECRETS_A_RING = 40
SERVERS_A_HOST = 8
_SECRET = re.compile(r"[A-Za-z0-9_-]{32}")


def _ring() -> list[str]:
    """The browser's own secret is the last."""
    if "ring" not in g:
        g.ring = _sent_ring() or [new_secret()]
    ring: list[str] = g.ring
    return ring


def _sent_ring() -> list[str]:
    return [*filter(_SECRET.fullmatch, secrets_in(COOKIE)[:SECRETS_A_RING])]


def person(stored: StoredTable | None = None) -> Caller:
    """At a table's addresses, a device that is passed round is only the player who has it now.

    Every page learns who is asking here, so none of them need know of that. `stored` saves reading the table.
    """
    caller = whole_browser()
    if stored is None and (table_id := (request.view_args or {}).get("table_id")):
        with suppress(NotFound, Damaged):
            stored = current().store.load(table_id)
    return with_seats_covered(stored, caller) if stored else caller


def whole_browser() -> Caller:
    """With all of its seats, whoever has the device. Only for what anyone may be shown."""
    if "operates" not in g:
        links = secrets_in(OPERATOR_COOKIE)[:SERVERS_A_HOST]
        g.operates = bool(links) and is_operator(current(), map(hash_token, links))
    return Caller(tuple(map(hash_token, _ring())), g.operates)


def private_link_secret() -> str:
    return ".".join(_ring())


def continue_as(link_secret: str) -> None:
    """Adds a private link's secrets in front, so that what this browser does next shows on both devices."""
    added, own = link_secret.split("."), _ring()[-1]
    if not all(map(_SECRET.fullmatch, added)):
        raise Malformed(N_("This link is incomplete. Copy all of it, and try again."))
    ring = [*(secret for secret in dict.fromkeys(added + _ring()) if secret != own), own]
    if len(ring) > SECRETS_A_RING:
        raise TooMany(N_("You can use at most %(limit)s private links in one browser."), limit=SECRETS_A_RING)
    g.ring = ring


def check_cookie() -> None:
    """A browser that keeps no cookie would take seats that nobody holds. It follows the origin's check."""
    if request.method != "POST":
        return
    g.is_from_here = True
    if "Origin" in request.headers and not _sent_ring():
        raise Forbidden(
            N_("Timeglas needs a cookie to remember your seat. Allow cookies for this site, and try again.")
        )


def keep_cookie(response: Response) -> Response:
    """Set by the first page, before any seat is taken, so that tabs opened together are one person.

    A request that another site made comes without the cookie, and a new one would replace the browser's.
    """
    is_visit = (
        request.method == "GET"
        and request.headers.get("Sec-Fetch-Dest", "document") == "document"
        and not any(header in request.headers for header in ("HX-Request", "Upgrade"))
    )
    if is_visit or (g.get("is_from_here") and _ring() != _sent_ring()):
        _set_cookie(response, COOKIE, private_link_secret())
        _set_cookie(response, MARK_COOKIE, hash_token(f"mark:{_ring()[-1]}")[:8], httponly=False)
    return response


def secrets_in(cookie: str) -> list[str]:
    return [*filter(None, request.cookies.get(cookie, "").split("."))]


def set_secret_cookie(response: Response, name: str, secret: str) -> None:
    """Servers on one host share its cookies whatever their ports, so the others' secrets are kept."""
    others = (other for other in secrets_in(name) if other != secret and re.fullmatch(r"[\w-]{1,64}", other))
    _set_cookie(response, name, ".".join([secret, *others][:SERVERS_A_HOST]))


def _set_cookie(response: Response, name: str, value: str, httponly: bool = True) -> None:
    secure = request.is_secure or _came_through_tls()
    response.set_cookie(name, value, COOKIE_SECONDS, secure=secure, httponly=httponly, samesite="Lax")


def _came_through_tls() -> bool:
    return (current().settings.public_url or "").rstrip("/") == f"https://{request.host}"
