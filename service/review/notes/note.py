"""A note as it is stored: add fields with defaults, and never change a stored name."""

import msgspec

from events.canonical import Json
from events.refusal import N_
from service.model.caller import Caller
from service.model.errors import Malformed
from service.model.roster import Roster
from service.model.validation import checked_text, is_blank

MARKS = ("!", "?", "!!", "??", "!?", "?!")
TEXT_LENGTH = 2000
SHAPES_A_NOTE = 20
NOTES_A_TABLE = 1000
NOTES_AN_AUTHOR = 400
THE_HOST = N_("The host")


class Note(msgspec.Struct, frozen=True, omit_defaults=True):
    id: str
    seq: int
    token_hash: str = msgspec.field(name="holder")
    """The hash of its writer's secret, or of its importer's."""
    at: int
    text: str = ""
    mark: str | None = None
    arrows: tuple[tuple[str, str], ...] = ()
    rings: tuple[str, ...] = ()
    private: bool = False
    player: str | None = None
    """A player's note takes its name from the roster, so that erasing the name reaches it."""
    name: str | None = None
    """The name of an author who has no seat."""
    edited_at: int | None = None
    imported: bool = False

    def is_from(self, caller: Caller, roster: Roster) -> bool:
        if self.token_hash in caller.token_hashes:
            return True
        return not self.imported and roster.seat_of(self.player) in caller.seats(roster)

    def may_edit(self, caller: Caller, roster: Roster) -> bool:
        """Importing someone's words gives no right to change them."""
        return self.is_from(caller, roster) and not self.imported

    def may_remove(self, caller: Caller, roster: Roster) -> bool:
        return self.is_from(caller, roster) or caller.hosts(roster)

    def published(self, roster: Roster) -> Json:
        """As it goes in a record."""
        seat = roster.seat_of(self.player)
        return {
            "id": self.id,
            "seq": self.seq,
            "text": self.text,
            "author": self.name if seat is None else roster.names[seat],
            "seat": seat,
            "mark": self.mark,
            "arrows": [list(arrow) for arrow in self.arrows],
            "rings": list(self.rings),
            "at": self.at,
            "edited_at": self.edited_at,
        }

    def shown_to(self, caller: Caller, roster: Roster) -> Json:
        return self.published(roster) | {
            "private": self.private,
            "imported": self.imported,
            "can_edit": self.may_edit(caller, roster),
            "can_remove": self.may_remove(caller, roster),
        }


def checked(note: Note, last_seq: int) -> Note:
    """The note, tidied, if it is within the limits and says something."""
    if not 1 <= note.seq <= last_seq:
        raise Malformed(N_("This table's events run from 1 to %(last)s."), last=last_seq)
    if len(note.arrows) + len(note.rings) > SHAPES_A_NOTE:
        raise Malformed(N_("A note has at most %(limit)s arrows and rings."), limit=SHAPES_A_NOTE)
    if any(start == end for start, end in note.arrows):
        raise Malformed(N_("An arrow runs between two different places."))
    wordless = len(note.text) <= TEXT_LENGTH and is_blank(note.text.replace("\n", ""))
    if wordless and not (note.mark or note.arrows or note.rings):
        raise Malformed(N_("A note needs some text, a mark, an arrow or a ring."))
    return msgspec.structs.replace(
        note,
        text="" if wordless else checked_text(note.text, TEXT_LENGTH),
        arrows=tuple(dict.fromkeys((start, end) for start, end in note.arrows)),
        rings=tuple(dict.fromkeys(note.rings)),
    )
