"""What can happen to a table, whichever game is on it."""

from typing import ClassVar, Literal, get_args

from events.canonical import Json
from events.facts import Eyes, Fact, OpenFact

Timer = Literal["hourglass", "turn"]
PauseReason = Literal["asked", "unattended"]
BotLevel = Literal["gentle", "easy", "medium", "strong"]
BOT_LEVELS: tuple[BotLevel, ...] = get_args(BotLevel)


class TableCreated(Fact, frozen=True, omit_defaults=True):
    game: str
    rules_version: int
    seats: int
    options: Json
    seed_commitment: str
    position: Json | None = None
    """Only on a branch: where play begins."""

    def shown_to(self, eyes: Eyes) -> tuple[str, ...]:
        return ("game", "rules_version", "seats", "options", "seed_commitment")


class GameStarted(OpenFact, frozen=True):
    opens_decision: ClassVar[bool] = True
    nonces: tuple[str, ...]
    bots: tuple[BotLevel | None, ...]


class TimerRestarted(OpenFact, frozen=True):
    timer: Timer
    missed: int
    deadline: int


class TimeGivenBack(OpenFact, frozen=True):
    """The server could take no move between these times, so every running timer ends that much later."""

    since: int
    until: int


class PauseAsked(OpenFact, frozen=True):
    """A pause was asked for while the hourglass ran. The step that stops it also pauses the table."""


class TablePaused(OpenFact, frozen=True):
    reason: PauseReason


class TableResumed(OpenFact, frozen=True):
    pass


class ActionUndone(OpenFact, frozen=True):
    player: int
    step: int


class SeatHandedOver(OpenFact, frozen=True):
    player: int
    bot: BotLevel | None
    """None when the player takes the seat back."""


class PlayerResigned(OpenFact, frozen=True):
    player: int


class LinkReissued(OpenFact, frozen=True):
    player: int


class TableRestored(OpenFact, frozen=True):
    """Brought back from a backup, so whatever was played after that backup may be known."""


class TableAbandoned(OpenFact, frozen=True):
    result: None
