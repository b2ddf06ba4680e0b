"""What a tab says that it has, and reloading a tab that no answer could mend."""

import re

from flask import Response, request

from viewer.http.preferences import preferred
from viewer.http.replies import reply
from viewer.render.assets import digest_of_assets
from viewer.render.regions import digest_of

BETWEEN = "<!--then-->"
"""Parts the updates in one answer. People's words cannot hold it, as their "<" is escaped."""
_DIGEST = re.compile("[0-9a-f]{1,9}")


def digests_in(said: str) -> frozenset[int]:
    return frozenset(int(digest, 16) for digest in _DIGEST.findall(said))


def cookies_digest() -> str:
    """A socket is drawn by the cookies that it was opened with, so a tab opens another when they change."""
    return f"{digest_of(repr(sorted(request.cookies.items())).encode()):x}"


def edition() -> str:
    """What a page's frame and scripts were made for."""
    return f"{digest_of_assets()}-{preferred('language')}"


def reload_if_outdated() -> Response | None:
    """A page that keeps itself current may be from before an upgrade, or a change of language in another tab.

    htmx names the element that asks. Only a GET is turned away, so that nothing which was typed is lost.
    """
    asks = request.method == "GET" and "HX-Trigger" in request.headers
    if asks and request.headers.get("Timeglas-Edition") != edition():
        return reply("", 204, refresh=True)
    return None
