"""Notes on the board and on the timeline."""

from collections.abc import Iterable, Iterator

from events.canonical import Json
from service.review.guests import THE_HOST
from service.review.notes.note import SHAPES_A_NOTE
from viewer.games.scene import Mark
from viewer.render.language import _
from viewer.studio.review import Landmark, Review

EXCERPT_LENGTH = 140


def marks_of(note: Json) -> list[Mark]:
    """The rings and arrows of a note, as the API and the record give it."""
    rings = [Mark(spot) for spot in note.get("rings", ())]
    return rings + [Mark(start, end) for start, end in note.get("arrows", ())]


def sketched(shapes: str) -> list[Mark]:
    """The editor's words for shapes: "hel" is a ring, and "hel>visby" an arrow."""
    ends = (word.partition(">") for word in shapes.split()[: SHAPES_A_NOTE + 1])
    return [Mark(start, end or None, "draft") for start, _arrow, end in ends]


def shape_words(marks: Iterable[Mark]) -> str:
    return " ".join(f"{mark.spot}>{mark.to}" if mark.to else mark.spot for mark in marks)


def author_of(note: Json) -> str:
    if note["seat"] is None and note["author"] in (None, THE_HOST):
        return _(THE_HOST) if note["author"] else _("Unknown author")
    return str(note["author"])


def notes_here(review: Review) -> list[Json]:
    roster = review.stored.roster
    here = sorted((note for note in review.notes if note.seq in review.seqs), key=lambda note: note.at)
    return [
        note.shown_to(review.caller, roster) | {"by_host": note.token_hash in roster.hosts} for note in here
    ]


def landmarks(review: Review) -> Iterator[Landmark]:
    for note in review.notes:
        author, text = author_of(note.published(review.stored.roster)), " ".join(note.text.split())
        excerpt = text if len(text) <= EXCERPT_LENGTH else f"{text[:EXCERPT_LENGTH]}…"
        # The isolates keep a right-to-left name from turning its line round.
        label = f"\u2068{author}\u2069: {excerpt}" if text else author
        yield Landmark(note.seq, "private-note" if note.private else "note", label, note.mark or "")
