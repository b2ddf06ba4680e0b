"""One try at handing one notice to its push service."""

import logging
import threading
import time
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import TYPE_CHECKING, Literal
from urllib.parse import urlsplit
from urllib.request import getproxies_environment, proxy_bypass_environment  # type: ignore[attr-defined]

from cachetools import TTLCache

from events.people.caller import hash_token
from service.context import Context
from service.notices import push_key
from service.notices.devices import KnownDevice
from service.notices.push_services import is_allowed, origin_of

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 4.0
LONGEST_PAUSE_SECONDS = 3600
TOKEN_SECONDS = 12 * 3600
BUSY = (406, 408, 429)
"""Microsoft's service answers 406 when it is sent too much."""
REASON_BYTES = 200

log = logging.getLogger(__name__)

_tokens: TTLCache[tuple[object, ...], str] = TTLCache(256, TOKEN_SECONDS // 2, timer=time.time)
"""Apple asks for a new token at most once an hour."""
_tokens_lock = threading.Lock()


@dataclass(frozen=True)
class Answer:
    outcome: Literal["taken", "gone", "refused", "busy"]
    pause_ms: int = 0
    """How long a busy service asks to be left alone."""


def post(ctx: Context, device: KnownDevice, message: dict[str, str], keep_seconds: int) -> Answer:
    # Every process imports the jobs, and only this one should pay for loading this.
    import httpx

    endpoint = device.subscription.endpoint
    # The rest of the address is a secret.
    service = origin_of(endpoint)
    if not is_allowed(ctx.settings, endpoint):
        log.warning("no notice is sent through %s, which is not among the push services", service)
        return Answer("refused")
    body, headers = _sealed(ctx, device, message, keep_seconds)
    try:
        # As a stream, so that a long answer is never read.
        with _client(_proxy_for(endpoint)).stream(
            "POST", endpoint, content=body, headers=headers
        ) as response:
            status, pause = response.status_code, response.headers.get("Retry-After", "")
            said = next(response.iter_raw(), b"") if response.is_error else b""
    except httpx.HTTPError as error:
        log.warning("%s did not take a notice: %s", service, type(error).__name__)
        return Answer("busy")
    if 200 <= status < 300:
        return Answer("taken")
    if status in (404, 410):
        return Answer("gone")
    reason = said.decode(errors="replace").replace(endpoint.rpartition("/")[2], "")[:REASON_BYTES]
    log.warning("%s did not take a notice: status %s, %r", service, status, reason)
    if status in BUSY or status >= 500:
        return Answer("busy", min(_pause_ms(pause, ctx.clock.now()), LONGEST_PAUSE_SECONDS * 1000))
    return Answer("refused")


def _sealed(
    ctx: Context, device: KnownDevice, message: dict[str, str], keep_seconds: int
) -> tuple[bytes, dict[str, str]]:
    from webpush import WebPush, WebPushSubscription

    to, keys = device.subscription, push_key.as_pem(ctx)
    contact = ctx.settings.push_contact or f"timeglas@{device.host}"
    subscription = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    sealed = WebPush(*keys, subscriber=contact, ttl=keep_seconds, expiration=TOKEN_SECONDS).get(
        message, WebPushSubscription.model_validate(subscription)
    )
    headers = {name: str(value) for name, value in sealed.headers.items()}
    with _tokens_lock:
        token = _tokens.setdefault((keys, contact, origin_of(to.endpoint)), headers["authorization"])
    # A service keeps only the last notice of a topic. It is hashed, as a table's id is its invitation.
    topic = hash_token(f"{device.id} {message['tag']}")
    return sealed.encrypted, headers | {"authorization": token, "topic": topic, "urgency": "high"}


def _pause_ms(retry_after: str, now: int) -> int:
    if retry_after.isascii() and retry_after.isdecimal():
        return int(retry_after[:9]) * 1000
    try:
        return int(parsedate_to_datetime(retry_after).timestamp() * 1000) - now
    except (ValueError, OverflowError):
        return 0


def _proxy_for(endpoint: str) -> str | None:
    """From the environment alone. httpx would also ask macOS, which can crash a forked process."""
    proxies, address = getproxies_environment(), urlsplit(endpoint)
    proxy = proxies.get(address.scheme) or proxies.get("all")
    if not proxy or proxy_bypass_environment(address.netloc, proxies):
        return None
    return proxy if "://" in proxy else f"http://{proxy}"


@cache
def _client(proxy: str | None) -> "httpx.Client":
    import httpx

    transport = httpx.HTTPTransport(proxy=proxy)
    return httpx.Client(transport=transport, timeout=TIMEOUT_SECONDS, follow_redirects=False)
