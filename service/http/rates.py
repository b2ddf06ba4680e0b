"""How often one address may ask for things. The counts are in Redis, so all web processes share them."""

import math
from dataclasses import dataclass
from functools import lru_cache

from events.errors import TooFast
from events.refusal import N_
from service.context import Context
from service.store.rate_windows import RateWindows

WINDOW_MINUTES = 10


@dataclass(frozen=True)
class Rate:
    name: str
    most: int
    """In one window."""
    refusal: str
    bytes_a_count: int = 0
    """If set, a body counts once more for each so many bytes."""

    def exceeded(self, seconds: float) -> TooFast:
        seconds = max(1, math.ceil(seconds))
        return TooFast(self.refusal, limit=self.name, retry_after=seconds, minutes=math.ceil(seconds / 60))


TABLES = Rate(
    "tables", 300, N_("Too many tables have been opened from your network. Try again in %(minutes)s min.")
)
ROUNDS = Rate(
    "rounds", 150, N_("Too many rounds have been seated from your network. Try again in %(minutes)s min.")
)
IMPORTS = Rate(
    "imports",
    200,
    N_("Too many records have been sent from your network. Try again in %(minutes)s min."),
    bytes_a_count=500_000,
)
GUESTS = Rate("guests", 300, N_("Too many guests have come from your network. Try again in %(minutes)s min."))
CHAT = Rate("chat", 3000, N_("Too much chat has come from your network. Try again in %(minutes)s min."))
NOTES = Rate("notes", 1500, N_("Too many notes have come from your network. Try again in %(minutes)s min."))
DISPUTES = Rate(
    "disputes",
    600,
    N_("Too many disputes and statements have come from your network. Try again in %(minutes)s min."),
)
ANALYSIS = Rate(
    "analysis", 200, N_("Your network has asked for too many analyses. Try again in %(minutes)s min.")
)
ADVICE = Rate("advice", 600, N_("Your network has asked for too much advice. Try again in %(minutes)s min."))
AUDITS = Rate(
    "audits",
    1500,
    N_("Your network has asked for too many audits, records and reports. Try again in %(minutes)s min."),
)
DEVICES = Rate(
    "devices",
    300,
    N_("Too many devices on your network have asked for notifications. Try again in %(minutes)s min."),
)
CHANGES = Rate(
    "changes", 20_000, N_("Too many requests have come from your network. Try again in %(minutes)s min.")
)
GUESSES = Rate(
    "guesses",
    200,
    N_("Too many wrong passphrases have come from your network. Try again in %(minutes)s min."),
)


_windows = lru_cache(1)(RateWindows)


def spend(ctx: Context, rate: Rate, network: str, body_bytes: int = 0) -> None:
    """Counts one request, and refuses it if that is one too many."""
    cost = 1 + (rate.bytes_a_count and body_bytes // rate.bytes_a_count)
    seconds = _windows(ctx.store).spend(rate.name, rate.most, WINDOW_MINUTES, network, cost)
    if seconds is not None:
        raise rate.exceeded(seconds)
