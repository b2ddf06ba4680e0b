"""What a socket can follow besides a table or a tournament, and the write that gives news of it."""

from collections.abc import Collection, Iterable

from service.store import keys
from service.store.writes import Write

LISTED = "@listed"
"""Which tables are open to anyone, or there to be watched."""


def of_browser(token_hashes: Iterable[str]) -> set[str]:
    """Which tables and tournaments a browser has, and at which of them there is a dispute or a request."""
    return {f"@{token_hash}" for token_hash in token_hashes}


def is_a_place(topic: str) -> bool:
    return not topic.startswith("@")


def news_writes(changed: Collection[str]) -> list[Write]:
    """From no process in particular, so that this one hears it too."""
    news = " ".join(f"{topic} 0" for topic in changed)
    return [("PUBLISH", keys.CHANGES, f"- {news}")] if changed else []
