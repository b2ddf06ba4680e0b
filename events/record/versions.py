"""The record's versions. A record has the lowest that can hold its game, so that old checkers still pass it.

Version 2 has the layout of version 1. A version that changes the layout needs a schema of its own in
`reading.py`, and is upgraded there, so that nothing after the reading sees two layouts.
"""

from collections.abc import Iterable

from events.chain import Event

NEWEST = 2
_EVENTS_SINCE = {"TimeGivenBack": 2, "PauseAsked": 2, "TablePaused": 2, "TableResumed": 2}
_BOTS_OF_VERSION_1 = (None, "easy", "strong")


def version_of(events: Iterable[Event]) -> int:
    """Of a sound chain."""
    return max(map(_first_version_with, events), default=1)


def _first_version_with(event: Event) -> int:
    match event.type:
        case "TableCreated":
            return 1 if event.data["rules_version"] == 1 else 2
        case "GameStarted":
            return 1 if all(bot in _BOTS_OF_VERSION_1 for bot in event.data["bots"]) else 2
        case "SeatHandedOver":
            return 1 if event.data["bot"] in _BOTS_OF_VERSION_1 else 2
    return _EVENTS_SINCE.get(event.type, 1)
