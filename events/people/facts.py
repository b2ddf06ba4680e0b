"""What can happen between people. Class and field names are a stored format: add to them, never rename."""

import msgspec

from events.canonical import canonical
from events.chain import keyed_hash
from events.people.state import (
    Admission,
    Answer,
    Dispute,
    Eraser,
    Member,
    People,
    Proposal,
    Settings,
    Statement,
    Stored,
)


class _Fact(Stored, frozen=True, tag=True):
    pass


class Remark(Stored, frozen=True):
    """A line of the log about people, after the game's event `after`."""

    after: int
    at: int
    kind: str
    player: str
    by: tuple[str, ...] = ()


class Opened(_Fact, frozen=True):
    people: People


class Migrated(_Fact, frozen=True):
    """In place of Opened: all that formats 1 and 2 knew of a table's people."""

    people: People
    remarks: tuple[Remark, ...] = ()
    disputes: tuple[Dispute, ...] = ()
    """A list outside `people`, since canonical JSON would sort a dict and lose their order."""


class Joined(_Fact, frozen=True):
    member: Member
    seat: int | None = None
    """Set if they replace someone, or fill a vacancy."""


class GotReady(_Fact, frozen=True):
    member: str
    nonce: str


class SeatFreed(_Fact, frozen=True):
    member: str


class StarterChosen(_Fact, frozen=True):
    member: str


class HostChanged(_Fact, frozen=True):
    member: str


class SettingsChanged(_Fact, frozen=True):
    settings: Settings


class Renamed(_Fact, frozen=True):
    pass


class NameErased(_Fact, frozen=True):
    member: str


class DeviceLinked(_Fact, frozen=True):
    """By a link from one of the member's devices, whose admission it inherits."""

    member: str
    device: str
    admission: str = ""
    replaces: str = ""


class DeviceAdmitted(_Fact, frozen=True):
    member: str
    device: str
    admission: Admission


class AdmissionAccepted(_Fact, frozen=True):
    """The admitted devices now have the rank of the device that accepted them, whose admission is `into`."""

    member: str
    admission: str
    into: str = ""


class AdmissionRevoked(_Fact, frozen=True):
    member: str
    admission: str


class DevicesShutOut(_Fact, frozen=True):
    """The member loses every device that is earlier than this admission."""

    member: str
    admission: str


class SeatLeftToBot(_Fact, frozen=True):
    member: str
    provisional: bool = False


class BotCalledIn(_Fact, frozen=True):
    member: str
    by: tuple[str, ...]


class SeatTakenBack(_Fact, frozen=True):
    member: str


class SuggestionGiven(_Fact, frozen=True):
    member: str


class Proposed(_Fact, frozen=True):
    proposal: Proposal


class Answered(_Fact, frozen=True):
    proposal: str
    answers: dict[str, Answer | None]
    """None withdraws that member's."""


class ProposalClosed(_Fact, frozen=True):
    proposal: str
    passed: bool = False


class DisputeRaised(_Fact, frozen=True):
    dispute: Dispute


class DisputeImported(_Fact, frozen=True):
    """A dispute from a record. It replaces any that has the same id."""

    dispute: Dispute


class StatementAdded(_Fact, frozen=True):
    dispute: str
    statement: Statement


class WordsErased(_Fact, frozen=True):
    dispute: str
    text: str
    by: Eraser


DeviceFact = DeviceLinked | DeviceAdmitted | AdmissionAccepted | AdmissionRevoked | DevicesShutOut
MemberFact = DeviceFact | GotReady | NameErased | SeatLeftToBot | BotCalledIn | SeatTakenBack
LobbyFact = Joined | SeatFreed | StarterChosen
TableFact = Opened | Migrated | HostChanged | SettingsChanged | Renamed | SuggestionGiven
ProposalFact = Proposed | Answered | ProposalClosed
DisputeFact = DisputeRaised | DisputeImported | StatementAdded | WordsErased
Fact = MemberFact | LobbyFact | TableFact | ProposalFact | DisputeFact


class Entry(msgspec.Struct, frozen=True):
    """One of the people's events. They are numbered from 1."""

    number: int
    at: int
    after: int
    game_hash: str
    """With `after`: the game's last event at the time. A tournament has none."""
    by: str
    """The member who acted, OPERATOR, or "" for the server."""
    fact: Fact
    hash: str = ""


def link(seed: str, previous: str, entry: Entry) -> str:
    """The hash that `entry` must carry. `previous` is the last one, or "people" at first."""
    body = msgspec.structs.asdict(entry)
    del body["hash"]
    return keyed_hash(seed, previous, canonical(body))
