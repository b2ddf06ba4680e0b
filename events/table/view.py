"""A table's position and its events, as someone may see them. Nothing else may be sent to a client."""

from collections.abc import Sequence
from typing import overload

import msgspec

from events.canonical import Json
from events.chain import Event
from events.facts import ALL, Eyes, sees
from events.table.history import History
from events.table.reducer import fact_of
from events.table.state import Table


def view(history: History, eyes: Eyes) -> Json:
    """The last position. Secrets are shown to all once the game has ended."""
    return reveal(history.table, public_view(history), eyes)


def public_view(history: History) -> Json:
    """What all views of the last position start from. It holds no secret, even after the end."""
    table = history.table
    return {
        "game": table.game.id,
        "status": table.status,
        "seq": history.last.seq,
        "seat": None,
        "seats": table.seats,
        "options": table.options,
        "branch": table.branch is not None,
        "bots": list(table.bots),
        "resigned": list(table.resigned),
        "waiting_for": list(table.waiting_for),
        "prompt": None,
        "legal": [],
        "can_undo": False,
        "state": None if table.state is None else table.game.public_view(table.state),
        "deadlines": {"hourglass": table.hourglass_deadline, "turn": table.turn_deadline},
        "paused": table.pause is not None,
        "seed_commitment": table.seed_commitment,
        "result": table.result
        and {"scores": list(table.result.scores), "winners": list(table.result.winners)},
    }


def reveal(table: Table, public: Json, eyes: Eyes) -> Json:
    """A copy of the table's public view, with what these eyes may see besides."""
    seen = public.copy()
    if table.state is not None:
        seen["state"] = table.game.reveal(table.state, public["state"], ALL if table.has_ended else eyes)
    if isinstance(eyes, int):
        seen["seat"], seen["prompt"] = eyes, table.prompt(eyes)
        seen["legal"], seen["can_undo"] = table.legal(eyes), table.can_undo(eyes)
    return seen


class Log(Sequence[Event]):
    """A history's events, with null for whatever these eyes may not see. Each is masked as it is read."""

    def __init__(self, history: History, eyes: Eyes) -> None:
        self._events = history.events
        self._table = history.table
        self._eyes = ALL if history.table.has_ended else eyes

    def __len__(self) -> int:
        return len(self._events)

    @overload
    def __getitem__(self, index: int) -> Event: ...
    @overload
    def __getitem__(self, index: slice) -> list[Event]: ...
    def __getitem__(self, index: int | slice) -> Event | list[Event]:
        if isinstance(index, slice):
            return [self._shown(event) for event in self._events[index]]
        return self._shown(self._events[index])

    def _shown(self, event: Event) -> Event:
        if self._eyes == ALL:
            return event
        game = self._table.game
        allowed = (*fact_of(game, event).shown_to(self._eyes), "by", "command")
        data = {name: value if name in allowed else None for name, value in event.data.items()}
        if "move" in data:
            own = event.seat is not None and sees(self._eyes, event.seat)
            data["move"] = event.data["move"] if own else game.public_move(event.data["move"])
        return msgspec.structs.replace(event, data=data)
