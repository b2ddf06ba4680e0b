"""Notes on the board."""

from events.canonical import Json
from viewer.scene import Mark


def marks_of(note: Json) -> list[Mark]:
    """The rings and arrows of a note, as the API and the record give it."""
    rings = [Mark(spot) for spot in note.get("rings", ())]
    return rings + [Mark(start, end) for start, end in note.get("arrows", ())]
