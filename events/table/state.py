"""A table's state: the fold of its events, and nothing else."""

from typing import Any, Literal

import msgspec

from events.canonical import Json
from events.facts import Fact, Result
from events.game import Game
from events.table.facts import BotLevel, PauseReason, Timer

Status = Literal["open", "playing", "finished", "abandoned"]
UNDOS_A_TURN = 5


class Earlier(msgspec.Struct, frozen=True, gc=False):
    """The position before an action that can still be undone."""

    step: int
    seat: int
    state: Any


class Paused(msgspec.Struct, frozen=True, gc=False):
    reason: PauseReason
    turn_left_ms: int | None


class Table(msgspec.Struct, frozen=True, gc=False):
    game: Game[Any]
    seats: int
    options: Json
    seed_commitment: str
    branch: Json | None
    status: Status = "open"
    state: Any = None
    nonces: tuple[str, ...] = ()
    bots: tuple[BotLevel | None, ...] = ()
    resigned: tuple[int, ...] = ()
    prompts: tuple[int, ...] = ()
    """For each seat, the event that last changed what it is asked."""
    restored_at: int | None = None
    hourglass_deadline: int | None = None
    turn_deadline: int | None = None
    outages_until: int = 0
    """The timers have been extended for every outage up to this time."""
    pause: Paused | None = None
    pause_waits: bool = False
    """A pause has been asked for, and begins when the sand stops."""
    timing_out: frozenset[int] = frozenset()
    """The people whose turn clock has run out at this decision."""
    timed_out: frozenset[int] = frozenset()
    """The same for earlier decisions, since a person last did anything."""
    earlier: tuple[Earlier, ...] = ()
    undos_left: int = UNDOS_A_TURN
    expiries: dict[int, Fact] = {}
    """The hourglass's expiries that no ruling has reversed, by `seq`."""
    result: Result | None = None

    @property
    def has_ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    @property
    def as_branch(self) -> Json:
        """This position, as a branch from it stores it."""
        position: Json = msgspec.to_builtins(self.game.to_branch(self.state))
        return position

    @property
    def branch_state(self) -> Any:
        return msgspec.convert(self.branch, self.game.state_type)

    @property
    def waiting_for(self) -> tuple[int, ...]:
        return self.game.waiting_for(self.state) if self.status == "playing" else ()

    @property
    def is_halted(self) -> bool:
        """Whether people have paused the table, so that it takes no move."""
        return self.pause is not None and self.pause.reason == "asked"

    @property
    def next_deadline(self) -> tuple[int, Timer] | None:
        """The timer that runs out first; on a tie, the hourglass."""
        hourglass, turn = self.hourglass_deadline, self.turn_deadline
        if hourglass is not None and (turn is None or hourglass <= turn):
            return hourglass, "hourglass"
        return None if turn is None else (turn, "turn")

    @property
    def ranking(self) -> list[int]:
        """The seats of a finished game, best first."""
        winners, scores = (self.result.winners, self.result.scores) if self.result else ((), ())
        return sorted(range(len(scores)), key=lambda seat: (seat not in winners, -scores[seat]))

    def prompt(self, seat: int) -> str:
        prompt = f"p{self.prompts[seat] if self.prompts else 1}"
        # A restored table uses the numbers of its lost events again, and a prompt must never recur.
        return prompt if self.restored_at is None else f"{prompt}r{self.restored_at}"

    def legal(self, seat: int) -> list[Json]:
        return self.game.legal(self.state, seat) if self.status == "playing" and not self.is_halted else []

    def can_undo(self, seat: int) -> bool:
        is_own = bool(self.earlier and self.undos_left) and self.earlier[-1].seat == seat
        return is_own and not self.bots[seat] and not self.is_halted
