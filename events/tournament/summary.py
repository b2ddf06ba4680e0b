"""All that a tournament needs to know of one of its tables."""

from collections.abc import Iterator, Mapping

import msgspec

from events.table.state import Status, Table
from events.tournament.state import Tournament


class TableSummary(msgspec.Struct, frozen=True, omit_defaults=True, gc=False):
    status: Status
    players: tuple[str, ...]
    """In seat order, with the bots."""
    unready: tuple[str, ...] = ()
    """Those who have not given their nonce."""
    progress: int = 0
    places: tuple[int, ...] = ()
    """Of a finished game: each seat's."""
    resigned: tuple[int, ...] = ()
    annulled: bool = False
    disputed: bool = False
    open_disputes: int = 0
    paused: bool = False
    """Also while a pause waits for the deal, or for the hourglass to stop."""
    unplayed: bool = False
    """Of a finished game: no person made a move in it."""
    has_cautions: bool = False
    """Of a finished game: its Fair play page has cautions."""

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def was_dealt(self) -> bool:
        return self.status != "open" and not self.unready

    @property
    def counts(self) -> bool:
        return self.status == "finished" and not (self.annulled or self.unplayed)


Summaries = Mapping[str, TableSummary]
"""By table id. A table that has been deleted has none."""


def places(table: Table) -> tuple[int, ...]:
    """Each seat's place, by the game's own tie-breaks. Those who resigned come after all the others."""
    if table.status != "finished":
        return ()
    seats = range(len(table.nonces))
    place: dict[int, int] = {}
    while rest := [seat for seat in seats if seat not in place and seat not in table.resigned]:
        place |= dict.fromkeys(table.game.result(table.state, rest).winners, len(place) + 1)
    return tuple(place.get(seat, len(seats)) for seat in seats)


def dealt_games(tournament: Tournament, summaries: Summaries) -> Iterator[TableSummary]:
    tables = (summaries.get(table.id) for each in tournament.rounds for table in each.tables)
    return (summary for summary in tables if summary and summary.was_dealt)


def is_being_played(tournament: Tournament, summaries: Summaries) -> bool:
    tables = (summaries.get(table.id) for latest in tournament.rounds[-1:] for table in latest.tables)
    return any(summary and not summary.has_ended for summary in tables)
