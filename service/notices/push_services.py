"""Where notices may be posted. A browser names the address, so the server must not take its word."""

import re

from service.settings import Settings

KNOWN = re.compile(
    r"""https://(
        fcm\.googleapis\.com | jmt\d{1,3}\.google\.com  # Chrome and its kin
        | updates\.push\.services\.mozilla\.com
        | ([a-z0-9-]+\.)+push\.apple\.com
        | ([a-z0-9-]+\.)+notify\.windows\.com  # Edge
    )""",
    re.VERBOSE | re.ASCII,
)
# So narrow that no two parsers can disagree about the host.
_ENDPOINT = re.compile(r"(https?://[a-z0-9.:\[\]-]{1,260})/[\w.~:/?=&%+,;!*@$-]{0,2000}", re.ASCII)


def origin_of(endpoint: str) -> str | None:
    parts = _ENDPOINT.fullmatch(endpoint)
    return parts[1] if parts else None


def is_allowed(settings: Settings, endpoint: str) -> bool:
    origin = origin_of(endpoint)
    return origin is not None and (origin in settings.push_services or bool(KNOWN.fullmatch(origin)))
