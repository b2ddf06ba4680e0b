"""All that a board is drawn from. It holds nothing that its viewer may not see."""

import weakref
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from msgspec import Struct

from events.canonical import Json
from events.chain import Event
from events.facts import Eyes
from events.game import Game
from events.table.history import History
from events.table.view import Log, reveal, view
from viewer.render.language import language

T = TypeVar("T")


@dataclass(frozen=True)
class Mark:
    """A ring round one spot of the board, or an arrow from it to another."""

    spot: str
    to: str | None = None
    kind: str = "note"
    """A CSS modifier: "note", "played" or "advice"."""


class Seating(Struct, frozen=True, array_like=True):
    """Who is in a seat, as its name is shown."""

    seat: int
    name: str
    is_yours: bool
    has_resigned: bool
    is_bot: bool
    is_connected: bool | None


@dataclass(frozen=True)
class Scene:
    game: Game[Any]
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
    spectators: "Scene | None" = None
    """At a live table, the scene that all its tabs share, from which whatever is public is drawn."""
    made: dict[Any, Any] = field(default_factory=dict, init=False, repr=False, compare=False)
    """What has been laid out and drawn from this scene."""

    @classmethod
    def of(cls, history: History, eyes: Eyes, names: Sequence[str], **how: Any) -> "Scene":
        shared = how.get("spectators")
        seen = reveal(history.table, shared.view, eyes) if shared else view(history, eyes)
        return cls(history.table.game, seen, Log(history, eyes), names, **how)

    def once(self, work_out: Callable[["Scene"], T]) -> T:
        key = work_out, language.get()
        if key not in self.made:
            # A board keeps its scene. Held strongly, the two would keep a whole game until a full collection.
            self.made[key] = work_out(weakref.proxy(self))
        found: T = self.made[key]
        return found

    def seating(self, seat: int) -> Seating:
        view, here = self.view, None if self.connected is None else seat in self.connected
        is_yours = self.playable and seat == view["seat"]
        return Seating(
            seat, self.names[seat], is_yours, seat in view["resigned"], bool(view["bots"][seat]), here
        )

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
