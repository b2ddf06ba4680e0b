"""The length of a table's log. Only what a game can end without is ever refused for it."""

from events.refusal import N_
from service.model.errors import TooMany
from service.model.stored_table import StoredTable

EVENTS_A_TABLE = 5000


def must_have_room(stored: StoredTable) -> None:
    if stored.history.last.seq >= EVENTS_A_TABLE:
        raise TooMany(
            N_(
                "This table has reached %(limit)s events, so there is no more undoing, taking seats back "
                "or replacing links. The game can still be played to its end."
            ),
            limit=EVENTS_A_TABLE,
        )
