"""Who is at a table, and its settings. Kept beside the chain, so that names can be erased.

A stored format: add fields with defaults, and never change a stored name.
"""

from collections.abc import Iterable

import msgspec

from events.table.facts import BotLevel
from service.model.names import told_apart
from service.model.seating import MindVote, Newcomer, PassedDevice, Remark, SeatRequest


class Player(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    """Stays the same while seat numbers are still provisional."""
    name: str
    token_hashes: tuple[str, ...] = msgspec.field(default=(), name="holders")
    """The hashes of the secrets that open this seat."""
    nonce: str | None = None
    """None while a rematch waits for this player."""
    bot: BotLevel | None = None
    erased: bool = False
    """The name was erased, and `name` is a stand-in."""
    minded: bool = False
    """The others agreed to let a bot mind the seat, and it has not been taken back."""


class Origin(msgspec.Struct, frozen=True, omit_defaults=True):
    """Where a branch begins."""

    table: str
    seq: int
    shown: bool = False
    """Whether everyone who can open that table may know of the branch."""
    new_host: bool = False
    """Whether the host's role has passed on, to someone who may not know of that table."""


class Placement(msgspec.Struct, frozen=True):
    """Where a table is in a tournament. Rounds and tables count from 1."""

    tournament: str
    round: int
    number: int


class Roster(msgspec.Struct, frozen=True, omit_defaults=True):
    players: tuple[Player, ...] = ()
    hosts: tuple[str, ...] = ()
    listed: bool = False
    asks_first: bool = False
    """Whether pages ask before a move that cannot be undone."""
    rematch: str | None = None
    imported: bool = False
    origin: Origin | None = None
    solo: bool = False
    """A branch at which one person plays every seat."""
    closed_to_guests: bool = False
    """Whether only the players and the host may write notes."""
    signed_by: str = ""
    """Of an import: the key of the server on which it was played."""
    signature: str = ""
    """Of an import: that server's signature of the last event."""
    sample: bool = False
    """An import that came with Timeglas."""
    disputed: tuple[int, ...] = ()
    """The events that have disputes. This and the next two are a summary, written with the disputes."""
    open_disputes: int = 0
    annulled: bool = False
    tour: bool = False
    """The table of a five-minute tour, where the bot turns the hourglass only on cue."""
    primer: bool = False
    """The table of a lesson, which begins at a prepared position."""
    abandon_votes: tuple[str, ...] = ()
    """The ids of the players who would abandon the game."""
    analysis_asked: int | None = None
    """When the analysis was asked for, until it is done."""
    name: str = ""
    """The table's own, or its tournament's."""
    placement: Placement | None = None
    seated_at: int = 0
    """When the lobby's seats last changed."""
    opened_by: tuple[str, ...] = ()
    """Of a rematch: the ids of the players who asked for it, and can run its lobby."""
    passed: tuple[PassedDevice, ...] = ()
    mind_votes: tuple[MindVote, ...] = ()
    seat_requests: tuple[SeatRequest, ...] = ()
    newcomers: tuple[Newcomer, ...] = ()
    remarks: tuple[Remark, ...] = ()
    allows_suggestions: bool = False
    has_suggestions: bool = False
    """Whether any has been given. If not, a move need not look for them."""

    @property
    def names(self) -> list[str]:
        """As pages and sentences show them."""
        return list(told_apart(tuple(self.typed_names)))

    @property
    def typed_names(self) -> list[str]:
        """As programs get them."""
        return [player.name for player in self.players]

    @property
    def token_hashes(self) -> set[str]:
        return {*self.hosts, *(token_hash for player in self.players for token_hash in player.token_hashes)}

    def names_of(self, seats: Iterable[int]) -> list[str]:
        return [*map(self.names.__getitem__, seats)]

    def seat_of(self, player_id: str | None) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == player_id), None)

    def with_player(self, seat: int, **changes: object) -> "Roster":
        players = list(self.players)
        players[seat] = msgspec.structs.replace(players[seat], **changes)
        return msgspec.structs.replace(self, players=tuple(players))
