"""Try again: a mistake, or a teacher's question, is answered on the board with the answer hidden.

Nothing is stored. The tab sends the moves that it has tried, and they are judged afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from marshmallow import Schema

from events.bots.analysis import Judgement
from events.canonical import Json
from events.errors import Malformed
from events.refusal import Refusal
from events.table.history import History
from events.table.variation import Ply, for_variation, played
from service.http.bodies import json_in
from service.review.variations.folding import parsed
from viewer.games.scene import Mark, Scene
from viewer.http.forms import query, text
from viewer.render.note_text import GameLinks
from viewer.studio.analysis import Mistake
from viewer.studio.notes import author_of, html_of, questions_ahead
from viewer.studio.questions import Question, verdict_on_answer
from viewer.studio.review import Panel, Review
from viewer.studio.verdicts import INACCURACY, Loss, Moves, Verdict
from viewer.studio.what_if import picks

MOST_TRIED = 6

Stage = Literal["asked", "going_on", "right", "wrong", "answered"]


class Attempt(Schema):
    practice = text()
    """The word "mistake", or the id of a note that is a question."""
    tried = text()
    """Moves as canonical JSON, with spaces between them."""
    answer = text()


@dataclass(frozen=True)
class Practice:
    card: Panel
    scene: Scene


def practice_of(review: Review) -> Practice | None:
    asked = query(Attempt)["practice"]
    if not (asked and review.stored.table.has_ended):
        return None
    if asked == "mistake":
        judged = None if review.node else review.findings.by_move.get(review.at + 1)
        is_one = judged and judged.began == review.at + 1 and Loss.of(judged).is_mistake
        return _mistake(review, judged) if judged and is_one else None
    return next(
        (_question(review, one, url) for name, one, url in questions_ahead(review) if name == asked), None
    )


def invitation(review: Review) -> Panel | None:
    """A question, in the position that it is about."""
    for name, question, _url in questions_ahead(review):
        place = {"at": review.at, "line": review.line or None, "seat": question.seat, "practice": name}
        context = {"asking": _asking(review, question), "url": review.link("replay.show", **place)}
        return Panel("analysis/question.html", context)
    return None


def _mistake(review: Review, judged: Judgement) -> Practice:
    made, names = Verdict.of(review.stored.history, judged), review.scene.names
    moves, after = _tried(review, made.before, made.seat)
    # The game's own decision keeps the figure that the analysis gave it.
    tried = (
        made if tuple(moves) == judged.moves else Verdict.on(made.before, made.seat, moves) if moves else None
    )
    stage: Stage = "asked"
    if query(Attempt)["answer"]:
        stage, after = "answered", made.before
    elif tried and tried.loss.size >= min(INACCURACY, made.loss.size / 2):
        stage = "wrong"
    elif tried:
        stage = "going_on" if len(moves) < len(tried.moves) else "right"

    own = Moves.of(made.before, made.seat, made.moves, names, "played")
    best = Moves.of(made.before, made.seat, made.better, names, "advice")
    every = sorted({*(one.seq for one in review.findings.costliest(made.seat)), judged.seq})
    later = [review.findings.by_move[seq] for seq in every if seq > judged.seq]
    context = {
        "mistake": Mistake.of(review, judged),
        "count": (every.index(judged.seq) + 1, len(every)),
        "next": Mistake.of(review, later[0]) if later else None,
        "own": own,
        "best": best,
        "tried": tried,
        "is_same": tried is made,
        "why": (tried or made).why(names) if stage == "wrong" else made.why(names),
    }
    marks = {"asked": own.marks, "answered": best.marks}.get(stage, ())
    return _practice("analysis/retry.html", context, stage, Scene.of(after, made.seat, names), marks)


def _question(review: Review, question: Question, answer_url: str) -> Practice:
    before, names = for_variation(question.before), review.scene.names
    moves, after = _tried(review, before, question.seat, most=1)
    stage: Stage = "asked"
    context: dict[str, Any] = {"asking": _asking(review, question), "answer_url": answer_url}
    if moves:
        is_right = moves[0] in question.right_moves()
        stage, phrase = (
            "right" if is_right else "wrong",
            Moves.of(before, question.seat, moves, names, "").phrase,
        )
        context["says"] = verdict_on_answer(phrase, moves[0] == question.move, is_right)
    return _practice("analysis/answering.html", context, stage, Scene.of(after, question.seat, names))


def _practice(
    template: str, context: Json, stage: Stage, scene: Scene, marks: Sequence[Mark] = ()
) -> Practice:
    takes_moves = stage in ("asked", "going_on")
    scene = replace(scene, playable=takes_moves, picks=picks() if takes_moves else (), marks=marks)
    return Practice(Panel(template, context | {"stage": stage}), scene)


def _asking(review: Review, question: Question) -> list[Json]:
    links = GameLinks(review.move_url)
    return [{"html": html_of(note, links), "author": author_of(note)} for note in question.asking]


def _tried(review: Review, before: History, seat: int, most: int = MOST_TRIED) -> tuple[list[Json], History]:
    """The moves that were sent, as far as they are legal and within one decision, and where they lead."""
    moves, history = list[Json](), before
    for line in query(Attempt)["tried"].split(maxsplit=most)[:most]:
        try:
            (ply,) = parsed(review.stored, [{"seat": seat, "move": json_in(line.encode())}])
            is_over = history.last.seq > before.last.seq + len(moves)
            if is_over or ply.move not in history.table.legal(seat):
                break
        except (Malformed, Refusal):
            break
        history = played(history, Ply(seat, ply.move))
        moves.append(ply.move)
    return moves, history
