"""One try at handing one notice to its push service."""

import logging
from dataclasses import dataclass
from functools import cache
from typing import TYPE_CHECKING, Literal

from service.context import Context
from service.notices import push_key
from service.notices.devices import Device
from service.notices.push_services import is_allowed, origin_of

if TYPE_CHECKING:
    import httpx

TIMEOUT_SECONDS = 4.0
LONGEST_PAUSE_SECONDS = 3600

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Answer:
    outcome: Literal["taken", "gone", "refused", "busy"]
    pause_ms: int = 0
    """How long a busy service asks to be left alone."""


def post(ctx: Context, device: Device, message: dict[str, str], keep_seconds: int) -> Answer:
    # Every process imports the jobs, and only this one should pay for loading these.
    import httpx
    from webpush import WebPush, WebPushSubscription

    to = device.subscription
    # The rest of the address is a secret.
    service = origin_of(to.endpoint)
    if not is_allowed(ctx.settings, to.endpoint):
        log.warning("no notice is sent through %s, which is not among the push services", service)
        return Answer("refused")
    contact = ctx.settings.push_contact or f"timeglas@{device.host}"
    subscription = {"endpoint": to.endpoint, "keys": {"p256dh": to.p256dh, "auth": to.auth}}
    sealed = WebPush(*push_key.as_pem(ctx), subscriber=contact, ttl=keep_seconds).get(
        message, WebPushSubscription.model_validate(subscription)
    )
    headers = {name: str(value) for name, value in sealed.headers.items()} | {"urgency": "high"}
    try:
        # As a stream, so that the answer's body is never read.
        with _client().stream("POST", to.endpoint, content=sealed.encrypted, headers=headers) as response:
            status, pause = response.status_code, response.headers.get("Retry-After", "")
    except httpx.HTTPError as error:
        log.warning("%s did not take a notice: %s", service, type(error).__name__)
        return Answer("busy")
    if 200 <= status < 300:
        return Answer("taken")
    if status in (404, 410):
        return Answer("gone")
    log.warning("%s did not take a notice: status %s", service, status)
    if status == 429 or status >= 500:
        seconds = int(pause[:9]) if pause.isascii() and pause.isdecimal() else 0
        return Answer("busy", min(seconds, LONGEST_PAUSE_SECONDS) * 1000)
    return Answer("refused")


@cache
def _client() -> "httpx.Client":
    import httpx

    return httpx.Client(timeout=TIMEOUT_SECONDS, follow_redirects=False)
