"""A table as it is stored: its history and its roster."""

import msgspec

from events.people.roster import Roster
from events.table.history import History
from events.table.state import Table


class StoredTable(msgspec.Struct, frozen=True, gc=False):
    id: str
    history: History
    roster: Roster
    roster_revision: str = ""
    """Changes whenever the roster does."""
    version: int = 0
    """Counts every change that a page might show: moves, the roster, chat and the like."""

    @property
    def table(self) -> Table:
        return self.history.table
