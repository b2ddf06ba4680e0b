"""A tournament's state: the fold of its events. Results are not in it, since they are the tables'."""

from typing import Any

import msgspec

from events.canonical import Json
from events.game import Game
from events.tournament.facts import Attendance, SeatedTable


class Round(msgspec.Struct, frozen=True):
    seated_at: int
    tables: tuple[SeatedTable, ...]

    def table_of(self, player: str) -> SeatedTable | None:
        return next((table for table in self.tables if player in table.players), None)


class Tournament(msgspec.Struct, frozen=True):
    game: Game[Any]
    table_size: int
    options: Json
    created_at: int
    players: dict[str, Attendance] = {}
    """In the order in which they joined."""
    rounds: tuple[Round, ...] = ()
    has_ended: bool = False
    taken_out: frozenset[str] = frozenset()
    """Those whom only the organiser can bring back."""

    @property
    def playing(self) -> list[str]:
        """Those who would be seated now."""
        return [player for player, attendance in self.players.items() if attendance == "playing"]

    @property
    def present(self) -> list[str]:
        return [player for player, attendance in self.players.items() if attendance != "left"]
