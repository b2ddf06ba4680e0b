"""What can be asked of a table. A step's first event keeps its command, so that it can be decided again."""

from typing import Literal

import msgspec

from events.canonical import Json
from events.chain import Event
from events.table.facts import BotLevel, PauseReason, Timer

Mover = Literal["player", "bot", "clock"]


class Start(msgspec.Struct, frozen=True):
    nonces: tuple[str, ...]
    bots: tuple[BotLevel | None, ...]


class Move(msgspec.Struct, frozen=True):
    seat: int
    move: Json
    by: Mover = "player"


class _StoredCommand(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A command that is stored as it is, under `command`. Tags and fields are a stored format."""


class ExpireHourglass(_StoredCommand, frozen=True, tag="expire_hourglass"):
    pass


class RestartTimer(_StoredCommand, frozen=True, tag="restart_timer"):
    timer: Timer


class GiveTimeBack(_StoredCommand, frozen=True, tag="give_time_back"):
    since: int
    until: int


class Pause(_StoredCommand, frozen=True, tag="pause"):
    reason: PauseReason


class Resume(_StoredCommand, frozen=True, tag="resume"):
    pass


class ReverseExpiry(_StoredCommand, frozen=True, tag="reverse_expiry"):
    seq: int


class Undo(_StoredCommand, frozen=True, tag="undo"):
    seat: int


class HandOver(_StoredCommand, frozen=True, tag="hand_over"):
    seat: int
    bot: BotLevel | None
    by_host: bool = False


class Resign(_StoredCommand, frozen=True, tag="resign"):
    seat: int


class ReissueLink(_StoredCommand, frozen=True, tag="reissue_link"):
    seat: int


class Restore(_StoredCommand, frozen=True, tag="restore"):
    pass


class Abandon(_StoredCommand, frozen=True, tag="abandon"):
    reason: Literal["agreed", "idle"]


StoredCommand = (
    ExpireHourglass
    | RestartTimer
    | GiveTimeBack
    | Pause
    | Resume
    | ReverseExpiry
    | Undo
    | HandOver
    | Resign
    | ReissueLink
    | Restore
    | Abandon
)
Command = Start | Move | StoredCommand


def acting_seat(command: Command) -> int | None:
    if isinstance(command, Move | Undo | Resign) or (isinstance(command, HandOver) and not command.by_host):
        return command.seat
    return None


def cause(command: Command) -> Json:
    """What a step's first event carries beside its own fact."""
    if isinstance(command, Move):
        return {"move": command.move, "by": command.by}
    return {} if isinstance(command, Start) else {"command": msgspec.to_builtins(command)}


def command_of(first: Event) -> Command:
    """The command behind the step that begins with this event, or a msgspec.ValidationError."""
    if first.type == "GameStarted":
        return msgspec.convert(first.data, Start)
    if "move" in first.data:
        return msgspec.convert(
            {"seat": first.seat, "move": first.data["move"], "by": first.data.get("by")}, Move
        )
    kept: StoredCommand = msgspec.convert(first.data.get("command"), StoredCommand)
    return kept
