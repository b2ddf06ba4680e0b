"""What the log adds to a position: which cutter is which, and what was done last."""

from collections.abc import Iterator, Sequence
from threading import Lock

from cachetools import LRUCache

from events.chain import Event

Origins = dict[tuple[int, str], str]

# By the hash of a turn's first event, so that a late position is drawn as fast as an early one.
_origins_at: LRUCache[str, Origins] = LRUCache(maxsize=4096)
_lock = Lock()


def _standing(log: Sequence[Event]) -> Iterator[Event]:
    """The events that were not undone, newest first."""
    undone: set[int] = set()
    for event in reversed(log):
        if event.type == "ActionUndone":
            undone.add(event.data["step"])
        elif event.step not in undone:
            yield event


def origins(log: Sequence[Event]) -> Origins:
    """For each (seat, space) with a cutter that has sailed, the space where the log first had that cutter.

    That names it for the whole game, also in a branch, which has no launch.
    """
    found: Origins = {}
    since: list[Event] = []
    with _lock:
        for event in _standing(log):
            if event.type == "TurnBegan" and event.hash in _origins_at:
                found = dict(_origins_at[event.hash])
                break
            since.append(event)
        for event in reversed(since):
            if event.type == "TurnBegan":
                _origins_at[event.hash] = dict(found)
            elif event.type == "CutterSailed":
                seat, origin = event.data["captain"], event.data["origin"]
                found[seat, event.data["to"]] = found.pop((seat, origin), origin)
    return found


def last_moves(log: Sequence[Event]) -> list[Event]:
    """The moves of the latest turn, or round of tokens, that has any; oldest first."""
    moves: list[Event] = []
    for event in _standing(log):
        if "move" in event.data:
            moves.append(event)
        elif moves and event.type in ("TurnBegan", "CompanyCalled"):
            break
    return moves[::-1]
