"""Something to press, and the picks that it may depend on."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import TypeVar

from events.canonical import Json
from viewer.games.scene import Scene

T = TypeVar("T")


@dataclass(frozen=True)
class Control:
    """It makes `move` or takes `hold`, if it has one; otherwise it replaces the picks with `pick`."""

    label: str
    move: Json | None = None
    pick: str = ""
    pressed: bool | None = None
    hold: str = ""
    when: tuple[str, ...] = ()
    """It is there only while one of these is held, which then takes the place of "*" in its move."""


def offered(scene: Scene, kind: str) -> list[Json]:
    return [move for move in scene.moves if move["type"] == kind]


def picked(scene: Scene, meanings: Mapping[str, T]) -> T | None:
    """What the first pick that makes sense here means."""
    return next((meanings[word] for word in scene.picks if word in meanings), None)
