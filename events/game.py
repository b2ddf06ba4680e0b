"""What a game must supply to be played at a table."""

from collections.abc import Callable, Collection, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from marshmallow import Schema

from events.canonical import Json
from events.chance import Chance
from events.facts import Eyes, Fact, Result
from events.fields import Moves, TableOptions

State = TypeVar("State")


class Draft(Generic[State]):
    """The facts of a step while it is being decided, and the position that they lead to."""

    __slots__ = ("_evolve", "facts", "state")

    def __init__(self, state: State, evolve: Callable[[State, Fact], State]) -> None:
        self.state = state
        self.facts: list[Fact] = []
        self._evolve = evolve

    def add(self, fact: Fact) -> None:
        self.facts.append(fact)
        self.state = self._evolve(self.state, fact)


@dataclass(frozen=True)
class HourglassRules(Generic[State]):
    runs: Callable[[State], bool]
    run_out: Callable[[State], Draft[State]]
    make_good: Callable[[State, Any], Draft[State]]
    """Compensates for an expiry, given that expiry's first fact."""


@dataclass(frozen=True)
class Game(Generic[State]):
    id: str
    title: str
    rules_version: int
    seats: range
    options: TableOptions
    moves: Moves
    facts: Sequence[type[Fact]]
    state_type: type[State]

    blank: Callable[[int, Json], State]
    """(players, options): the position before anything is shuffled."""
    set_up: Callable[[State, Chance], Draft[State]]
    decide: Callable[[State, int, Json, int, Chance], Draft[State]]
    """(state, seat, move, now, chance): the move's facts, or a Refusal."""
    evolve: Callable[[State, Fact], State]
    legal: Callable[[State, int], list[Json]]
    waiting_for: Callable[[State], tuple[int, ...]]
    progress: Callable[[State], int]
    """How far the game has come, in per cent, by what anyone can see. It may end sooner."""
    result: Callable[[State, Collection[int]], Result]
    """The scores as they stand, and the winners among the seats that may win."""
    public_view: Callable[[State], Json]
    """A position as a spectator sees it."""
    reveal: Callable[[State, Json, Eyes], Json]
    """(state, its public view, eyes): a copy of that view, with the secrets that these eyes may see."""
    view_schema: type[Schema]
    """The shape of what those two give, for the OpenAPI document."""
    public_move: Callable[[Json], Json]
    """A move as rivals see it."""
    public_attempt: Callable[[Json], Json]
    """A move that was refused, or only possible, as rivals see it. It can tell more than a made one."""
    to_branch: Callable[[State], State]
    """A position made fit to start a table of its own: no hidden order, no running timer."""
    resume: Callable[[State, Chance], Draft[State]]
    """Takes the place of `set_up` for a branch."""
    soundness: Callable[[State, int, Json], Iterable[tuple[str, bool]]]
    """(position, seats, options): each part's name and whether it is sound. Stop at the first that is not."""
    over_rule: str
    """The rule to cite for a move after the end."""
    undoable: frozenset[str] = frozenset()
    hourglass: HourglassRules[State] | None = None
