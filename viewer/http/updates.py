"""Answers that hold only the regions which a tab lacks, and reloading a tab that no answer could mend."""

import re

from flask import Response, request

from viewer.http.preferences import preferred
from viewer.http.replies import reply
from viewer.render.assets import digest_of_assets
from viewer.render.regions import stamp_of

_DIGEST = re.compile("[0-9a-f]{1,9}")


def held() -> frozenset[int]:
    """The regions that the tab says it has. They are not in the address, which a proxy would log."""
    return frozenset(int(digest, 16) for digest in _DIGEST.findall(request.headers.get("Timeglas-Has", "")))


def update(swaps: str, held_after: frozenset[int], **headers: object) -> Response:
    response = reply(swaps, reswap="none", **headers)
    response.headers["Timeglas-Stamp"] = str(stamp_of(held_after))
    return response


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
