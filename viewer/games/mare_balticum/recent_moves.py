"""What the log adds to a position: which cutter is which, and what each captain did last."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from threading import Lock

from cachetools import LRUCache
from msgspec.structs import replace

from events.chain import Event
from viewer.games.scene import Scene


@dataclass
class Recent:
    """It holds no secret, since every reader shares it."""

    origins: dict[tuple[int, str], str] = field(default_factory=dict)
    moves: dict[int, tuple[Event, ...]] = field(default_factory=dict)
    """Each captain's since their latest turn began, so all that rivals did stays marked through your turn."""
    last: Event | None = None

    def origin(self, seat: int, space: str) -> str:
        """Where the log first had that cutter. That names it for the whole game, also in a branch."""
        return self.origins.get((seat, space), space)

    def copy(self) -> "Recent":
        return Recent(dict(self.origins), dict(self.moves), self.last)

    def add(self, event: Event) -> None:
        data = event.data
        if event.type == "TurnBegan":
            self.moves[data["captain"]] = ()
        elif "move" in data:
            seat, self.last = data["captain"], replace(event, data=data | {"move": None, "value": None})
            self.moves[seat] = (*self.moves.get(seat, ()), self.last)
            if event.type == "CutterSailed":
                self.origins[seat, data["to"]] = self.origins.pop((seat, data["origin"]), data["origin"])


# By the hash of a turn's first event, so that a late position is drawn as fast as an early one.
_at_turn: LRUCache[str, Recent] = LRUCache(maxsize=1024)
_lock = Lock()


def of(scene: Scene) -> Recent:
    return (scene.spectators or scene).once(_recent)


def _recent(scene: Scene) -> Recent:
    found = Recent()
    since: list[Event] = []
    with _lock:
        for event in _standing(scene.log):
            if event.type == "TurnBegan" and event.hash in _at_turn:
                found = _at_turn[event.hash].copy()
                break
            since.append(event)
        for event in reversed(since):
            found.add(event)
            if event.type == "TurnBegan":
                _at_turn[event.hash] = found.copy()
    return found


def _standing(log: Sequence[Event]) -> Iterator[Event]:
    """The events that were not undone, newest first."""
    undone: set[int] = set()
    for event in reversed(log):
        if event.type == "ActionUndone":
            undone.add(event.data["step"])
        elif event.step not in undone:
            yield event
