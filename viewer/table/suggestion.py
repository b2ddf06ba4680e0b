"""A suggested move on its own player's page: as words, and as marks on the board."""

import threading
from dataclasses import dataclass, replace

from cachetools import TTLCache, cached

from events.canonical import Json
from service.http.context import current
from service.model.stored_table import StoredTable
from service.play import suggestions
from viewer.games import presenter_of
from viewer.games.scene import Scene


@dataclass(frozen=True)
class Shown:
    move: Json
    words: str


def given_at(stored: StoredTable) -> list[suggestions.Suggestion]:
    """Read once for all the tabs that a change wakes."""
    return _read(stored) if stored.roster.people.has_suggestions else []


@cached(
    TTLCache(256, 10),
    key=lambda stored: (stored.id, stored.version, stored.roster_revision, stored.history.last.hash),
    lock=threading.Lock(),
)
def _read(stored: StoredTable) -> list[suggestions.Suggestion]:
    return suggestions.given(current(), stored)


def with_suggestion(stored: StoredTable, scene: Scene) -> tuple[Scene, Shown | None]:
    seat = scene.seat
    move = None if seat is None else suggestions.current_move(given_at(stored), stored, seat)
    if seat is None or move is None:
        return scene, None
    presenter = presenter_of(scene.game)
    marks = [replace(mark, kind="note") for mark in presenter.move_marks(move, seat, scene)]
    return replace(scene, marks=marks), Shown(move, presenter.describe_move(move, scene))
