"""A tournament as it is stored: its events, its roster, and a summary of each of its tables."""

import msgspec

from events.people.roster import Roster
from events.tournament.facts import Fact, SeatedTable
from events.tournament.state import Tournament
from events.tournament.summary import Summaries
from service.model.stored_table import StoredTable


class StoredTournament(msgspec.Struct, frozen=True):
    id: str
    facts: tuple[Fact, ...]
    tournament: Tournament
    roster: Roster
    """Its name, hosts and people. Their ids are the same at its tables."""
    revision: str = ""
    """Changes whenever the events or the roster do."""
    summaries: Summaries = {}
    version: str = ""
    """Changes whenever any of this does."""

    def latest_table(self, player: str) -> SeatedTable | None:
        """The one that they were given in the latest round."""
        rounds = self.tournament.rounds
        return rounds[-1].table_of(player) if rounds else None

    def current_table(self, player: str) -> str | None:
        """The id of the table that keeps a seat for them, or at which they are playing."""
        table = self.latest_table(player)
        summary = table and self.summaries.get(table.id)
        return table.id if table and summary and not summary.has_ended and player in summary.players else None


Place = StoredTable | StoredTournament
"""A table or a tournament: both have a roster."""
