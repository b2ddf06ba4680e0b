"""What a roster keeps of who holds its seats. A stored format, as the roster is. People are named by id."""

from typing import Literal

import msgspec


class PassedDevice(msgspec.Struct, frozen=True, omit_defaults=True):
    """A device that is handed from player to player."""

    device: str
    holder: str | None = None
    """Who last said "I am …"."""
    since: int = 0
    """The table's last `seq` when they did."""


class MindVote(msgspec.Struct, frozen=True):
    """For letting a bot mind the seat of someone who is away. It lasts as long as their prompt."""

    player: str
    prompt: str
    by: str


class SeatRequest(msgspec.Struct, frozen=True, omit_defaults=True):
    """Someone who has lost everything asks for their seat back."""

    id: str
    player: str
    token_hash: str
    at: int
    code: str
    """Shown to the asker and to those who decide, so that they can tell a friend's request from another."""
    agreed: tuple[str, ...] = ()


class Newcomer(msgspec.Struct, frozen=True):
    """A device that was let into a seat without the old ones being shut out."""

    id: str
    player: str
    elders: tuple[str, ...]
    """The seat's token hashes from before, which can throw it out."""
    hosts: tuple[str, ...]
    """The table's hosts from before."""


RemarkKind = Literal[
    "minded",
    "minded_by_host",
    "let_in",
    "let_in_by_host",
    "given_by_host",
    "thrown_out",
    "new_host",
    "suggestions_on",
    "suggestions_off",
    "suggested",
]


class Remark(msgspec.Struct, frozen=True, omit_defaults=True):
    """A line of the log for which the chain has no event."""

    after: int
    """The table's last `seq` at the time."""
    at: int
    kind: RemarkKind
    player: str
    by: tuple[str, ...] = ()
