"""How large a tournament can grow."""

from events.errors import TooMany
from events.refusal import N_
from service.model.stored_tournament import StoredTournament

PRESENT = 64
EVER_JOINED = 128
ROUNDS = 20
CHANGES_A_PLAYER = 40
"""Of sitting out and coming back, when they do it themselves."""
EVENTS = 2000


def must_have_room(stored: StoredTournament) -> None:
    """For swaps, sitting out and coming back. Whatever else adds an event has a limit of its own."""
    if len(stored.facts) >= EVENTS:
        raise TooMany(N_("A tournament takes at most %(limit)s changes of seats and players."), limit=EVENTS)
