"""The people's events in a record: is their chain whole, and what do they say about each seat?

They are read as plain JSON, and facts that no caution needs are passed over, so that later kinds of fact do
not make a record unreadable here.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal, NamedTuple

import msgspec

from events.canonical import Json, canonical
from events.chain import Event, keyed_hash
from events.record.report import Check, failed, passed
from events.refusal import N_

NAME = "people"
Act = Literal["arrived", "admitted", "accepted", "removed", "shut_out", "bot_called", "suggested"]


class Happening(NamedTuple):
    act: Act
    member: str
    after: int
    by: Sequence[str] = ()
    admission: str = ""


@dataclass
class PeopleLog:
    hashes: list[str] = field(default_factory=list)
    seats: list[str] = field(default_factory=list)
    """The member in each seat."""
    happenings: list[Happening] = field(default_factory=list)


class _Entry(msgspec.Struct, forbid_unknown_fields=True):
    number: int
    at: int
    after: int
    game_hash: str
    by: str
    fact: Json
    hash: str


class _Admission(msgspec.Struct):
    id: str
    by: list[str]


class _Member(msgspec.Struct):
    id: str
    admissions: list[_Admission] = []


class _People(msgspec.Struct):
    seats: list[_Member] = []
    has_fixed_seats: bool = False


class _Remark(msgspec.Struct):
    after: int
    kind: str
    player: str
    by: list[str] = []


class _Opening(msgspec.Struct):
    people: _People
    remarks: list[_Remark] = []


class _Joined(msgspec.Struct):
    member: _Member
    seat: int | None = None


class _Admitted(msgspec.Struct):
    member: str
    admission: _Admission


class _AboutAMember(msgspec.Struct):
    member: str
    admission: str = ""
    by: list[str] = []


_ACTS: dict[str, Act] = {
    "AdmissionAccepted": "accepted",
    "AdmissionRevoked": "removed",
    "DevicesShutOut": "shut_out",
    "BotCalledIn": "bot_called",
    "SuggestionGiven": "suggested",
}
_REMARKS: dict[str, Act] = {
    "let_in": "admitted",
    "let_in_by_host": "admitted",
    "thrown_out": "removed",
    "minded": "bot_called",
    "minded_by_host": "bot_called",
    "suggested": "suggested",
}


def check_people(entries: Iterable[Any], seed: str, events: Sequence[Event]) -> tuple[Check, PeopleLog]:
    """`events` are the game's, and sound."""
    reader, after = _Reader(), 1
    for number, raw in enumerate(entries, 1):
        try:
            entry = msgspec.convert(raw, _Entry)
            body = canonical({name: value for name, value in raw.items() if name != "hash"})
            previous = reader.log.hashes[-1] if reader.log.hashes else "people"
            if not (
                entry.number == number
                and after <= (after := entry.after) <= len(events)
                and entry.game_hash == events[after - 1].hash
                and entry.hash == keyed_hash(seed, previous, body)
            ):
                raise ValueError
            reader.read(entry)
        except (ValueError, msgspec.ValidationError):
            template = N_("Entry %(number)s about seats and devices was changed, dropped or moved.")
            return failed(NAME, None, template, number=number), PeopleLog()
    deal = next((event for event in events if event.type == "GameStarted"), None)
    if not reader.log.hashes or (deal and len(reader.log.seats) != len(deal.data["nonces"])):
        return failed(NAME, None, N_("The entries about seats and devices do not fit the game.")), PeopleLog()
    template = N_("What happened to seats and devices is on record, and that chain holds too.")
    return passed(NAME, template), reader.log


class _Reader:
    def __init__(self) -> None:
        self.log = PeopleLog()
        self._has_fixed_seats = False

    def read(self, entry: _Entry) -> None:
        kind = msgspec.convert(entry.fact.get("type"), str)
        if (kind in ("Opened", "Migrated")) != (entry.number == 1):
            raise ValueError
        self.log.happenings += self._happenings(kind, entry)
        self.log.hashes.append(entry.hash)

    def _happenings(self, kind: str, entry: _Entry) -> Iterator[Happening]:
        seats = self.log.seats
        if entry.number == 1:
            yield from self._opened(msgspec.convert(entry.fact, _Opening), entry.after)
        elif kind == "Joined":
            joined = msgspec.convert(entry.fact, _Joined)
            seat = len(seats) if joined.seat is None else joined.seat
            if not 0 <= seat <= len(seats):
                raise ValueError
            seats[seat : seat + 1] = [joined.member.id]
            yield from _arrivals(joined.member, entry.after)
        elif kind == "SeatFreed":
            seat = seats.index(msgspec.convert(entry.fact, _AboutAMember).member)
            seats[seat : seat + 1] = [f"seat-{seat}"] * self._has_fixed_seats
        elif kind == "StarterChosen":
            seat = seats.index(msgspec.convert(entry.fact, _AboutAMember).member)
            seats[:] = seats[seat:] + seats[:seat]
        elif kind == "DeviceAdmitted":
            admitted = msgspec.convert(entry.fact, _Admitted)
            yield Happening(
                "admitted", admitted.member, entry.after, admitted.admission.by, admitted.admission.id
            )
        elif kind in _ACTS:
            fact = msgspec.convert(entry.fact, _AboutAMember)
            yield Happening(_ACTS[kind], fact.member, entry.after, fact.by, fact.admission)

    def _opened(self, opening: _Opening, after: int) -> Iterator[Happening]:
        """An earlier release kept remarks, which say more of an admission than the member does."""
        self._has_fixed_seats = opening.people.has_fixed_seats
        self.log.seats += [member.id for member in opening.people.seats]
        remarked = [
            Happening(_REMARKS[one.kind], one.player, min(max(one.after, 1), after), one.by or ["host"])
            for one in opening.remarks
            if one.kind in _REMARKS
        ]
        told = {one.member for one in remarked if one.act == "admitted"}
        for member in opening.people.seats:
            yield from () if member.id in told else _arrivals(member, 1)
        yield from remarked


def _arrivals(member: _Member, after: int) -> Iterator[Happening]:
    return (Happening("arrived", member.id, after, one.by, one.id) for one in member.admissions)
