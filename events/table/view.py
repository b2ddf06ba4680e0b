"""The only way out: a table's position and its events, as someone may see them."""

from collections.abc import Sequence
from typing import overload

import msgspec

from events.canonical import Json
from events.chain import Event
from events.facts import ALL, Eyes, sees
from events.table.history import History
from events.table.reducer import fact_of


def view(history: History, eyes: Eyes) -> Json:
    """The last position. Secrets are shown to all once the game has ended."""
    table = history.table
    seat = eyes if isinstance(eyes, int) else None
    return {
        "game": table.game.id,
        "status": table.status,
        "seq": history.last.seq,
        "seat": seat,
        "seats": table.seats,
        "options": table.options,
        "branch": table.branch is not None,
        "bots": list(table.bots),
        "resigned": list(table.resigned),
        "waiting_for": list(table.waiting_for),
        "prompt": None if seat is None else table.prompt(seat),
        "legal": [] if seat is None else table.legal(seat),
        "can_undo": seat is not None and table.can_undo(seat),
        "state": None
        if table.state is None
        else table.game.view(table.state, ALL if table.has_ended else eyes),
        "deadlines": {"hourglass": table.hourglass_deadline, "turn": table.turn_deadline},
        "seed_commitment": table.seed_commitment,
        "result": table.result
        and {"scores": list(table.result.scores), "winners": list(table.result.winners)},
    }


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
