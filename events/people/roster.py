"""Who is at a table or in a tournament: the people's events, their state, and the private data."""

from collections.abc import Iterable
from functools import cached_property, reduce

import msgspec
from msgspec.structs import replace

from events.people.facts import Entry
from events.people.names import disambiguated
from events.people.reducer import evolve
from events.people.state import Member, People, Stored
from events.table.facts import BotLevel

REQUEST_LASTS_MS = 7 * 86_400_000


class Player(msgspec.Struct, frozen=True):
    """A seated member, with their name and the hashes of the secrets that open the seat."""

    id: str
    name: str
    token_hashes: tuple[str, ...]
    nonce: str | None
    bot: BotLevel | None
    erased: bool


class Origin(Stored, frozen=True):
    """Where a branch begins."""

    table: str
    seq: int
    shown: bool = False
    """Whether everyone who can open that table may know of the branch."""


class Placement(Stored, frozen=True):
    """Where a table is in a tournament. Rounds and tables count from 1."""

    tournament: str
    round: int
    number: int


class PassedDevice(Stored, frozen=True):
    """A device that is handed from player to player."""

    device: str
    holder: str | None = None
    """Who last said "I am …"."""
    since: int = 0
    """The table's last `seq` when they did."""


class Request(Stored, frozen=True):
    """A device asks to be let in. It is no event until a member answers it."""

    id: str
    members: tuple[str, ...]
    device: str
    at: int
    code: str
    """Shown to the asker and to those who decide, so that they can tell a friend's request from another."""


class Roster(msgspec.Struct, frozen=True, omit_defaults=True, dict=True):
    """All but the first two fields are private and erasable, and are stored as one value."""

    entries: tuple[Entry, ...] = ()
    people: People = People()
    name: str = ""
    """The table's own, or its tournament's."""
    member_names: dict[str, str] = {}
    tokens: dict[str, str] = {}
    """Each device's token hash."""
    requests: tuple[Request, ...] = ()
    passed: tuple[PassedDevice, ...] = ()
    origin: Origin | None = None
    placement: Placement | None = None
    rematch: str | None = None
    signed_by: str = ""
    signature: str = ""
    """Of an import: the key of the server on which it was played, and its signature of the last event."""

    def extended(self, entries: Iterable[Entry]) -> "Roster":
        added = tuple(entries)
        return replace(self, entries=self.entries + added, people=reduce(evolve, added, self.people))

    @property
    def private(self) -> "Roster":
        return replace(self, entries=(), people=People())

    @cached_property
    def players(self) -> tuple[Player, ...]:
        return tuple(
            Player(
                one.id,
                self.member_names.get(one.id, "–"),
                self.tokens_of(one),
                one.nonce,
                one.bot,
                one.erased,
            )
            for one in self.people.seats
        )

    @cached_property
    def hosts(self) -> tuple[str, ...]:
        return self.tokens_of(self.people.member(self.people.host))

    def tokens_of(self, member: Member | None) -> tuple[str, ...]:
        return tuple(self.tokens[device] for device in member.devices) if member else ()

    @property
    def token_hashes(self) -> set[str]:
        return {*self.hosts, *(token_hash for player in self.players for token_hash in player.token_hashes)}

    @property
    def names(self) -> list[str]:
        """As pages and sentences show them."""
        return list(disambiguated(tuple(self.typed_names)))

    @property
    def typed_names(self) -> list[str]:
        """As they were typed, which is how the API gives them."""
        return [player.name for player in self.players]

    def names_of(self, seats: Iterable[int]) -> list[str]:
        return [*map(self.names.__getitem__, seats)]

    def seat_of(self, member: str | None) -> int | None:
        return next((seat for seat, player in enumerate(self.players) if player.id == member), None)

    def seats_of(self, members: Iterable[str]) -> list[int]:
        return sorted(seat for seat in map(self.seat_of, members) if seat is not None)

    def with_name(self, member: str, name: str) -> "Roster":
        return replace(self, member_names=self.member_names | {member: name})

    def waiting(self, now: int) -> list[Request]:
        fresh = (request for request in self.requests if now < request.at + REQUEST_LASTS_MS)
        return [request for request in fresh if all(map(self.people.member, request.members))]

    @property
    def kind(self) -> str:
        return self.people.kind

    @property
    def imported(self) -> bool:
        return self.people.kind in ("import", "sample")

    @property
    def listed(self) -> bool:
        return self.people.settings.listed

    @property
    def closed_to_guests(self) -> bool:
        """Anyone can find a listed game, so its guests share nothing until the host allows it."""
        return self.listed if self.people.settings.guests is None else not self.people.settings.guests

    @cached_property
    def disputed(self) -> tuple[int, ...]:
        """The events that have disputes."""
        return tuple(sorted({dispute.seq for dispute in self.people.disputes.values()}))

    @cached_property
    def open_disputes(self) -> int:
        return 0 if self.imported else sum(not dispute.ruling for dispute in self.people.disputes.values())

    @cached_property
    def annulled(self) -> bool:
        return any(dispute.terms and dispute.terms.annuls for dispute in self.people.disputes.values())
