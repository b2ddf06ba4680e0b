"""A suggested move on its own player's page: as words, and as marks on the board."""

from dataclasses import dataclass, replace

from events.canonical import Json
from service.play import suggestions
from viewer.games import PRESENTERS
from viewer.games.scene import Scene
from viewer.table.snapshot import Snapshot


@dataclass(frozen=True)
class Shown:
    move: Json
    words: str


def with_suggestion(scene: Scene, snapshot: Snapshot) -> tuple[Scene, Shown | None]:
    seat = scene.seat
    move = None if seat is None else suggestions.standing(snapshot.suggestions, snapshot.stored, seat)
    if seat is None or move is None:
        return scene, None
    presenter = PRESENTERS[scene.view["game"]]
    marks = [replace(mark, kind="note") for mark in presenter.move_marks(move, seat, scene)]
    return replace(scene, marks=marks), Shown(move, presenter.describe_move(move, scene))
