"""Notes on the board and on the timeline."""

from collections.abc import Iterable, Iterator

from markupsafe import Markup

from events.canonical import Json
from service.review.guests import THE_HOST
from service.review.notes.note import MARKDOWN, SHAPES_A_NOTE, Note
from service.review.variations.folding import folded
from viewer.games.scene import Mark
from viewer.render.language import _
from viewer.render.note_text import GameLinks, note_html, note_words
from viewer.studio.questions import Question, seq_asked
from viewer.studio.review import Landmark, Review

EXCERPT_LENGTH = 140
NOTES_A_PAGE = 20
UNMARKED: Json = {"mark": None, "arrows": [], "rings": [], "question": False}
"""For a note whose move is gone: they would seem to be about the move that it is shown at."""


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


def notes_here(review: Review) -> list[Note]:
    """Oldest first. One whose variation is gone shows where that began."""
    if review.node:
        here = (note for note in review.notes if note.position == review.line)
    else:
        here = (note for note in review.notes if note.seq in review.seqs)
        here = (note for note in here if not (note.position and note.position in review.tree))
    return sorted(here, key=lambda note: note.at)


def questions_ahead(review: Review) -> Iterator[tuple[str, Question, str]]:
    """Those on a move that is made in this position. Each has a note's id, and the address of that move."""
    stored, roster = review.stored, review.stored.roster
    for note in review.notes if stored.table.has_ended else ():
        if not note.question:
            continue
        if note.position:
            node = review.tree.node(note.position) if note.seq == review.at else None
            if not node or node.before != review.line:
                continue
            after, url = folded(stored, node.variation, node.ply), f"?at={review.at}&line={note.position}"
            beside = [other for other in review.notes if other.position == note.position]
        elif not review.node and _asked_at(review, note) == review.at:
            after, url = stored.history.until(review.at + 1), f"?at={review.at + 1}"
            others = (other for other in review.notes if not other.position and other is not note)
            beside = [note, *(other for other in others if review.at < other.seq <= after.last.seq)]
        else:
            continue
        if question := Question.about(after, [one.published(roster) for one in beside]):
            yield note.id, question, url


def _asked_at(review: Review, note: Note) -> int | None:
    """The position in which a question on one of the game's own moves is asked."""
    history = review.stored.history
    seq = seq_asked(history, note.seq)
    return seq - 1 if "move" in history.events[seq - 1].data else None


def html_of(note: Json, links: GameLinks) -> Markup:
    return note_html(note["text"], note.get("format") == MARKDOWN, links)


def shown(review: Review, note: Note) -> Json:
    roster, is_stray = review.stored.roster, bool(note.position and not review.node)
    whole = note.shown_to(review.caller, roster)
    draft: Json = {"note": note.id, "begun_from": note.version, "shapes": shape_words(marks_of(whole))}
    draft |= {"text": note.text, "mark": note.mark or "", "private": note.private, "question": note.question}
    more: Json = {"by_host": note.token_hash in roster.hosts, "is_stray": is_stray, "draft": draft}
    return (
        whole | more | {"html": html_of(whole, GameLinks(review.move_url))} | (UNMARKED if is_stray else {})
    )


def landmarks(review: Review) -> Iterator[Landmark]:
    for note in review.notes:
        author, text = (
            author_of(note.byline(review.stored.roster)),
            note_words(note.text[: 3 * EXCERPT_LENGTH], bool(note.format)),
        )
        excerpt = text if len(text) <= EXCERPT_LENGTH else f"{text[:EXCERPT_LENGTH]}…"
        # The isolates keep a right-to-left name from turning its line round.
        label = f"\u2068{author}\u2069: {excerpt}" if text else author
        kind = "private-note" if note.private else "note"
        if note.position and note.position not in review.whole_tree:
            yield Landmark(note.seq, kind, label)
        elif note.question and note.position:
            yield Landmark(note.seq, "question", label, note.mark or "", note.position)
        elif note.question and review.stored.table.has_ended and (at := _asked_at(review, note)):
            yield Landmark(at + 1, "question", label, note.mark or "", shown_at=at)
        else:
            yield Landmark(note.seq, kind, label, note.mark or "", note.position or "")
