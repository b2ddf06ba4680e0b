"""A table's chain of events, with the state after each step."""

from collections.abc import Iterable, Sequence
from typing import Any

import msgspec

from events.canonical import Json, canonical
from events.chain import Event, link
from events.facts import Fact
from events.game import Game
from events.table.commands import Command, acting_seat, cause
from events.table.decide import decide
from events.table.opening import opening_fact
from events.table.reducer import evolve
from events.table.state import Table


def unchained(facts: Sequence[Fact], seq: int, step: int, now: int, command: Command | None) -> list[Event]:
    """A step's events from `seq` on, still without their hashes."""
    seat = acting_seat(command) if command else None
    events: list[Event] = []
    for fact in facts:
        data = msgspec.to_builtins(fact) | (cause(command) if command and not events else {})
        # Through JSON, so that an event is the same in memory as when it is read back.
        data = msgspec.json.decode(canonical(data))
        events.append(Event(seq + len(events), step, now, type(fact).__name__, seat, data, hash=""))
    return events


class History(msgspec.Struct, frozen=True, gc=False):
    id: str
    """The id that the chain begins with. An import keeps the one it was played under."""
    seed: str
    events: tuple[Event, ...] = ()
    positions: tuple[Table, ...] = ()
    """The state after each step. They share whatever a step leaves unchanged."""

    @classmethod
    def begin(
        cls,
        id: str,
        seed: str,
        game: Game[Any],
        seats: int,
        options: Json,
        now: int,
        position: Json | None = None,
    ) -> "History":
        """A new table. `options` have their defaults filled in; `position` makes it a branch."""
        empty = cls(id, seed)
        return empty.extended(empty.chained([opening_fact(game, seats, options, seed, position)], now))

    @property
    def table(self) -> Table:
        return self.positions[-1]

    @property
    def last(self) -> Event:
        return self.events[-1]

    @property
    def deal(self) -> Event:
        """The event that started the game, or the last one if none has yet."""
        return next((event for event in self.events if event.type == "GameStarted"), self.last)

    def move_number(self, seq: int) -> int:
        """Of that event's step, as people count moves. The deal, and all before it, is 0."""
        return max(self.events[seq - 1].step - self.deal.step, 0)

    def extended(self, events: Iterable[Event]) -> "History":
        """Folds whole steps on to the end."""
        added, positions = [], list(self.positions)
        table = positions[-1] if positions else None
        for event in events:
            table = evolve(table, event)
            positions[event.step - 1 :] = [table]
            added.append(event)
        return History(self.id, self.seed, self.events + tuple(added), tuple(positions))

    def step(self, command: Command, now: int) -> list[Event]:
        """The events that this command would append, or a Refusal."""
        now = max(now, self.last.at)
        return self.chained(decide(self.table, command, now, self.seed), now, command)

    def after(self, command: Command, now: int) -> "History":
        return self.extended(self.step(command, now))

    def chained(self, facts: Sequence[Fact], now: int, command: Command | None = None) -> list[Event]:
        """These facts as the next step's events."""
        previous = self.last.hash if self.events else self.id
        events: list[Event] = []
        for event in unchained(facts, len(self.events) + 1, len(self.positions) + 1, now, command):
            previous = link(self.seed, previous, event)
            events.append(msgspec.structs.replace(event, hash=previous))
        return events

    def until(self, seq: int) -> "History":
        """The history as it stood at the end of that event's step."""
        step = self.events[seq - 1].step
        if step == len(self.positions):
            return self
        while seq < len(self.events) and self.events[seq].step == step:
            seq += 1
        return History(self.id, self.seed, self.events[:seq], self.positions[:step])

    def undone_steps(self) -> frozenset[int]:
        return frozenset(event.data["step"] for event in self.events if event.type == "ActionUndone")

    def steps(self) -> list[tuple[Event, ...]]:
        starts = [i for i, event in enumerate(self.events) if i == 0 or event.step != self.events[i - 1].step]
        return [self.events[start:end] for start, end in zip(starts, [*starts[1:], None], strict=True)]
