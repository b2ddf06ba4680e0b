"""All that a board is drawn from. It holds nothing that its viewer may not see."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from events.canonical import Json
from events.chain import Event
from events.facts import Eyes
from events.table.history import History
from events.table.view import Log, view


@dataclass(frozen=True)
class Mark:
    """A ring round one spot of the board, or an arrow from it to another."""

    spot: str
    to: str | None = None
    kind: str = "note"
    """A CSS modifier: "note", "played" or "advice"."""


@dataclass(frozen=True)
class Scene:
    view: Json
    log: Sequence[Event]
    """The events up to this position."""
    names: Sequence[str]
    playable: bool = False
    """A live table seen from a seat; otherwise the board is a picture, with no controls."""
    picks: tuple[str, ...] = ()
    """What the player has picked towards a move. The words are the board's own, and come from the browser."""
    marks: Sequence[Mark] = ()
    connected: Collection[int] | None = None
    """The seats that have the table open, or None where that is not known."""
    prefix: str = "b"
    """Starts every id in the board, so that a page can hold several."""

    @classmethod
    def of(cls, history: History, eyes: Eyes, names: Sequence[str], **how: Any) -> "Scene":
        return cls(view(history, eyes), Log(history, eyes), names, **how)

    @property
    def state(self) -> Json:
        state: Json = self.view["state"]
        return state

    @property
    def seat(self) -> int | None:
        seat: int | None = self.view["seat"]
        return seat

    @property
    def moves(self) -> list[Json]:
        """The moves that the board offers."""
        offered = self.playable and self.seat is not None and not self.view["bots"][self.seat]
        return self.view["legal"] if offered else []

    @cached_property
    def last_step(self) -> list[Event]:
        start = len(self.log) - 1
        while start and self.log[start - 1].step == self.log[-1].step:
            start -= 1
        return list(self.log[start:])
