"""A lesson as the rules see it: a prepared position near a game's end, and the moves to be made from it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import msgspec

from events.canonical import Json, canonical
from events.game import Game
from events.table.history import History

LEARNER = 0
"""The person's seat."""


@dataclass(frozen=True)
class Lesson:
    game: Game[Any]
    seats: int
    options: Json
    state: Any
    script: Sequence[tuple[int, Json]]
    """Seats and their moves, in order. A seat that has none here plays as it likes."""

    @cached_property
    def position(self) -> Json:
        """As a table's first event holds it, so that the record itself says that nothing was dealt."""
        position: Json = msgspec.json.decode(canonical(msgspec.to_builtins(self.state)))
        return position

    def played(self, history: History) -> int | None:
        """How many of the script's moves stand. None if the table has gone another way."""
        if history.table.branch != self.position:
            return None
        scripted = {seat for seat, _move in self.script}
        made: list[tuple[int | None, Json]] = []
        for event in history.events:
            if "move" in event.data and event.seat in scripted:
                made.append((event.seat, event.data["move"]))
            elif event.type == "ActionUndone" and event.data["player"] in scripted:
                made.pop()
        return len(made) if made == list(self.script[: len(made)]) else None

    def next_move(self, history: History, seat: int) -> Json | None:
        """The script's next move, if it is that seat's."""
        played = self.played(history)
        if played is None or played == len(self.script):
            return None
        mover, move = self.script[played]
        return move if mover == seat else None
