"""The fold of the people's events. Events carry these too, so they are a stored format.

Members, devices and texts are ids here. Names, token hashes and words are kept apart, to be erasable.
"""

from collections.abc import Collection, Iterable
from typing import Literal

import msgspec

from events.table.facts import BotLevel

HOST = "host"
"""The id of whoever opened the table or tournament. Any seat that they take is another member."""
OPERATOR = "operator"

Kind = Literal["game", "solo", "lesson", "tour", "import", "sample"]
Verdict = Literal["upheld", "rejected"]
Office = Literal["host", "operator"]
Eraser = Literal["author", "host", "operator", "import"]


class Stored(msgspec.Struct, frozen=True, omit_defaults=True):
    pass


class Admission(Stored, frozen=True):
    """Others let a device in."""

    id: str
    by: tuple[str, ...]


class Member(Stored, frozen=True):
    id: str
    devices: dict[str, str] = {}
    """Each device's admission, or "" if the member joined with it. A link inherits its maker's."""
    admissions: tuple[Admission, ...] = ()
    nonce: str | None = None
    """None until they are ready."""
    bot: BotLevel | None = None
    erased: bool = False
    minded: bool = False
    """Others called a bot in."""
    left: bool = False
    """They chose to leave the seat to a bot."""

    @property
    def is_vacant(self) -> bool:
        return self.nonce is None and not self.devices

    def rank(self, admission: str) -> int:
        """Earlier devices have lower ranks."""
        return ["", *(each.id for each in self.admissions), admission].index(admission)

    def earliest(self, devices: Iterable[str]) -> str | None:
        """The admission of the earliest of these devices that is the member's."""
        return min((self.devices[one] for one in devices if one in self.devices), key=self.rank, default=None)

    @property
    def trusted(self) -> set[str]:
        """The devices that have no earlier one. The others are provisional until one of these accepts."""
        first = self.earliest(self.devices)
        return {device for device, admission in self.devices.items() if admission == first}


class Terms(Stored, frozen=True):
    """What a ruling says. `seats` are those that its maker plays, and `needs` those that must consent."""

    dispute: str
    verdict: Verdict
    annuls: bool
    by: Office
    seats: tuple[int, ...] = ()
    needs: tuple[int, ...] = ()


class Answer(Stored, frozen=True):
    agrees: bool
    voice: str
    """An id that all the seats of one device share, so that their answers count as one."""
    provisional: bool = False


class Proposal(Stored, frozen=True):
    """A question that people answer."""

    id: str
    kind: Literal["device", "bot", "abandon", "ruling", "pause"]
    members: tuple[str, ...] = ()
    """Those whom a device or a bot would play for."""
    terms: Terms | None = None
    answers: dict[str, Answer] = {}
    agreed_at: int | None = None
    """When it was first agreed to."""

    def said(self, agrees: bool) -> list[str]:
        return sorted(member for member, answer in self.answers.items() if answer.agrees == agrees)


class Statement(Stored, frozen=True):
    id: str
    at: int
    seat: int | None
    by: Office | None = None


class Dispute(Stored, frozen=True):
    id: str
    seq: int
    at: int
    seat: int | None
    """None when the host or the operator raised it, to annul the game."""
    step: int = 0
    timed_out: int | None = None
    """The seat whose time ran out in that step."""
    is_expiry: bool = False
    attempts: tuple[int, ...] = ()
    """When each of the refused moves in its evidence arrived."""
    evidence: tuple[str, ...] = ()
    """The server's signatures of those."""
    statements: tuple[Statement, ...] = ()
    set_aside: tuple[Proposal, ...] = ()
    ruling: Proposal | None = None
    authors: dict[str, str] = {}
    """The author of each text, by "reason" or by the id of a statement or proposal."""
    erased_by: dict[str, Eraser] = {}

    @property
    def terms(self) -> Terms | None:
        return self.ruling.terms if self.ruling else None


class Settings(Stored, frozen=True):
    listed: bool = False
    asks_first: bool = False
    """Whether pages ask before a move that cannot be undone."""
    suggestions: bool = False
    guests: bool | None = None
    """Whether guests may write. Until the host says, they share nothing at a listed table."""


class People(Stored, frozen=True):
    kind: Kind = "game"
    settings: Settings = Settings()
    seats: tuple[Member, ...] = ()
    """In a tournament, its players."""
    opener: Member = Member(HOST)
    host: str = HOST
    has_fixed_seats: bool = False
    """At a branch each seat has a position, so one that is left stays vacant."""
    rematch_by: tuple[str, ...] = ()
    """Those who asked for this rematch, and can run its lobby."""
    seated_at: int = 0
    proposals: dict[str, Proposal] = {}
    disputes: dict[str, Dispute] = {}
    has_suggestions: bool = False

    def member(self, member_id: str | None) -> Member | None:
        return next((member for member in (*self.seats, self.opener) if member.id == member_id), None)

    def proposed(self, kind: str) -> list[Proposal]:
        return [proposal for proposal in self.proposals.values() if proposal.kind == kind]

    def sharing(self, members: Collection[str]) -> list[str]:
        """The seats of these members, and those that are played on one of their own devices."""
        devices = {one for each in (*self.seats, self.opener) if each.id in members for one in each.trusted}
        return [seat.id for seat in self.seats if seat.id in members or devices & seat.trusted]


def vacancy(seat: int) -> Member:
    return Member(f"seat-{seat}")
