"""Devices that others let into a seat: on whose word, and what became of them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from events.record.links import ENDINGS
from events.record.narrator import Narrator
from events.record.people import PeopleLog
from events.record.report import Wording
from events.refusal import N_

_SENTENCES = {
    "arrived": N_(
        "%(name)s came to this game with a device that was let in earlier, on the word of %(who)s."
    ),
    "admitted": N_("Another device was let into %(name)s’s seat %(when)s, on the word of %(who)s."),
    "accepted": N_("%(name)s accepted it from an earlier device %(when)s."),
    "removed": N_("%(name)s removed it %(when)s."),
    "shut_out": N_("%(name)s’s earlier devices were shut out %(when)s."),
}
_REISSUED = N_("The host made a new link to %(name)s’s seat %(when)s, which shut the earlier devices out.")
_OFFICES = {"host": N_("the host"), "operator": N_("the server’s owner")}


@dataclass
class Admitted:
    seat: int
    seq: int
    id: str = ""
    sentences: list[Wording] = field(default_factory=list)
    removed: int | None = None

    def could_make(self, seat: int, seq: int) -> bool:
        """Whether the device had that seat at that event."""
        return seat == self.seat and self.seq < seq <= (self.removed or seq)


def who(members: Sequence[str], people: PeopleLog, narrator: Narrator) -> Wording:
    def one(member: str) -> str | Wording:
        if member in people.seats:
            return narrator.name(people.seats.index(member))
        return Wording(_OFFICES.get(member, N_("someone who is not at this table")))

    return Wording.joined([*map(one, members or [""])], ", ")


def admissions(people: PeopleLog, narrator: Narrator) -> list[Admitted]:
    """The admissions before the game's end. After it, a seat has no secret and no move."""
    found: list[Admitted] = []
    end = narrator.events[-1].seq if narrator.events[-1].type in ENDINGS else None
    for act, member, after, by, admission in people.happenings:
        if act not in _SENTENCES or member not in people.seats or after == end:
            continue
        seat = people.seats.index(member)
        if act in ("arrived", "admitted"):
            found.append(Admitted(seat, after, admission))
        # An earlier release's remarks name no admission.
        own = (one for one in reversed(found) if one.seat == seat and one.id in (admission, ""))
        if admitted := next(own, None):
            values = {
                "name": narrator.name(seat),
                "when": narrator.after(after),
                "who": who(by, people, narrator),
            }
            admitted.sentences.append(Wording(_SENTENCES[act], **values))
            admitted.removed = after if act == "removed" else admitted.removed
    return found


def reissues(people: PeopleLog, narrator: Narrator) -> Iterator[Admitted]:
    """The LinkReissued events that no DevicesShutOut explains, as in the games of earlier releases."""
    told = {(one.member, one.after) for one in people.happenings if one.act == "shut_out"}
    for event in narrator.events:
        if event.type == "LinkReissued":
            seat = event.data["player"]
            if not people.seats or (people.seats[seat], event.seq - 1) not in told:
                words = Wording(_REISSUED, name=narrator.name(seat), when=narrator.after(event.seq - 1))
                yield Admitted(seat, event.seq, sentences=[words])
