"""What can happen to a tournament. People are ids: their names are kept beside the events.

Class and field names are a stored format: add to them, never rename.
"""

from typing import Literal

import msgspec

from events.canonical import Json

Attendance = Literal["playing", "sitting_out", "left"]


class SeatedTable(msgspec.Struct, frozen=True):
    id: str
    players: tuple[str, ...]
    """In seat order, without bots."""


class _Fact(msgspec.Struct, frozen=True, tag=True):
    at: int


class TournamentCreated(_Fact, frozen=True):
    game: str
    table_size: int
    options: Json
    rules_version: int = 1


class PlayerJoined(_Fact, frozen=True):
    player: str


class AttendanceChanged(_Fact, frozen=True):
    player: str
    attendance: Attendance
    by_organiser: bool = False


class RoundSeated(_Fact, frozen=True):
    tables: tuple[SeatedTable, ...]


class PlayersSwapped(_Fact, frozen=True):
    """In the latest round. One of the two may have had no seat in it."""

    one: str
    other: str


class TournamentEnded(_Fact, frozen=True):
    pass


Fact = TournamentCreated | PlayerJoined | AttendanceChanged | RoundSeated | PlayersSwapped | TournamentEnded
