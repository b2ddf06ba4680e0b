"""When moves crowd in, requests go through each stage together, while its code is in the processor's caches.

A process that is not crowded never gives way, so a lone move is not put behind other work.
"""

import time

CROWD = 8
"""So many commits in one call to Redis."""
LASTS_SECONDS = 0.5

_until = 0.0


def count(commits: int) -> None:
    global _until
    if commits >= CROWD:
        _until = time.monotonic() + LASTS_SECONDS


def give_way() -> None:
    """At the end of a stage: lets the requests that are ready catch up."""
    if time.monotonic() < _until:
        time.sleep(0)
