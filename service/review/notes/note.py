"""A note as it is stored: add fields with defaults, and never change a stored name."""

import msgspec

from events.canonical import Json
from events.errors import Malformed
from events.refusal import N_
from service.model.validation import checked_text, is_blank
from service.review.authored import Authored

MARKS = ("!", "?", "!!", "??", "!?", "?!")
TEXT_LENGTH = 2000
SHAPES_A_NOTE = 20
NOTES_A_TABLE = 1000
NOTES_AN_AUTHOR = 400
MARKDOWN = "markdown"


class Note(Authored, frozen=True, omit_defaults=True, kw_only=True):
    text: str = ""
    mark: str | None = None
    arrows: tuple[tuple[str, str], ...] = ()
    rings: tuple[str, ...] = ()
    question: bool = False
    """Its text is asked in the position before its move, and the reader answers on the board."""
    format: str | None = None
    """MARKDOWN, or None for the plain text that earlier releases stored."""
    position: str | None = None
    """In a variation, the position that its move leads to. `seq` is then where the variation begins."""

    @property
    def content(self) -> Json:
        return {
            "text": self.text,
            "mark": self.mark,
            "arrows": [list(arrow) for arrow in self.arrows],
            "rings": list(self.rings),
            "question": self.question,
            **({"format": self.format} if self.format else {}),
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
    if wordless and not (note.mark or note.arrows or note.rings or note.question):
        raise Malformed(N_("A note needs some text, a mark, an arrow or a ring."))
    return msgspec.structs.replace(
        note,
        text="" if wordless else checked_text(note.text, TEXT_LENGTH),
        arrows=tuple(dict.fromkeys((start, end) for start, end in note.arrows)),
        rings=tuple(dict.fromkeys(note.rings)),
    )
