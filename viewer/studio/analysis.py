"""The engine in the studio: the story, the verdict on a move, a player's mistakes and the best moves."""

from collections.abc import Iterator
from dataclasses import dataclass

from marshmallow import Schema

from events.bots.analysis import Judgement
from service.review.guests import may_write
from viewer.http.forms import query, text
from viewer.render.language import _
from viewer.studio.review import Landmark, Panel, Review
from viewer.studio.story import story_of
from viewer.studio.thinking import choices
from viewer.studio.verdicts import GLYPHS, Loss, Moves, Verdict, grade_name
from viewer.studio.what_if import turn_of

BEST_MOVES = 3


class Wanted(Schema):
    answer = text()
    best_moves = text()


@dataclass(frozen=True)
class Mistake:
    seat: int
    number: int
    grade: str
    label: str
    url: str
    retry_url: str

    @classmethod
    def of(cls, review: Review, judged: Judgement) -> "Mistake":
        number, loss = review.stored.history.move_number(judged.seq), Loss.of(judged)
        label = f"{_('Move %(number)s', number=number)}. {grade_name(loss.grade)}. {loss.sentence}"
        retry_url = review.link("replay.show", at=judged.began - 1, seat=judged.seat, practice="mistake")
        return cls(judged.seat, number, loss.grade, label, f"?at={judged.seq}", retry_url)


def costliest(review: Review) -> list[Mistake]:
    return [Mistake.of(review, one) for one in review.findings.costliest(review.followed)]


def landmarks(review: Review) -> Iterator[Landmark]:
    for judged in review.findings.mistakes():
        loss = Loss.of(judged)
        yield Landmark(
            judged.seq, loss.grade, f"{grade_name(loss.grade)}. {loss.sentence}", GLYPHS[loss.grade]
        )


def story(review: Review) -> Panel | None:
    """At the start of an ended game."""
    if review.number or review.node or not review.stored.table.has_ended:
        return None
    findings, seat, told = review.findings, review.followed, None
    if findings.analysis.status == "done" and seat is not None:
        name = None if seat == review.own_seat else review.scene.names[seat]
        told = story_of(review.stored.history, findings, seat, name)
    context = {"analysis": findings.analysis, "story": told, "mistakes": costliest(review)}
    return Panel("analysis/story.html", context)


def verdict(review: Review) -> Panel | None:
    """On the move that led here, so that a note written beside it lands on the same move."""
    first, history = review.scene.last_step[0], review.stored.history
    judged = None if review.node else review.findings.by_move.get(first.seq)
    found: Verdict | None = None
    if judged:
        found = Verdict.of(history, judged)
    elif review.node and first.seat is not None and "move" in first.data:
        found = Verdict.on(review.history.until(first.seq - 1), first.seat, [first.data["move"]])
    if not found:
        return None
    names, better = review.scene.names, None
    if found.loss.is_mistake and query(Wanted)["answer"]:
        better = Moves.of(found.before, found.seat, found.better, names, "advice")
    context = {
        "verdict": found,
        "is_whole_turn": judged and len(judged.moves) > 1,
        "why": found.why(names) if found.loss.is_mistake else "",
        "mistake": judged and Mistake.of(review, judged),
        "better": better,
        "may_write": may_write(review.stored.roster, review.caller),
    }
    return Panel("analysis/verdict.html", context, better.marks if better else ())


def panel(review: Review) -> Panel | None:
    """The players and their mistakes. A variation's card, or the best moves, take its room."""
    findings = review.findings
    if not review.stored.table.has_ended or review.node or turn_of(review) or query(Wanted)["best_moves"]:
        return None
    if findings.analysis.status != "done":
        return Panel("analysis/asking.html", {"analysis": findings.analysis}) if review.number else None
    if not review.number:
        return Panel("analysis/players.html", {"players": findings.analysis.players, "findings": findings})
    return (
        Panel("analysis/mistakes.html", {"mistakes": mistakes}) if (mistakes := costliest(review)) else None
    )


def best_moves(review: Review) -> Panel | None:
    """For the seat that is to move."""
    if not (query(Wanted)["best_moves"] and review.stored.table.has_ended):
        return None
    history, turn = review.history, turn_of(review)
    waiting = history.table.waiting_for
    if not waiting:
        return Panel("analysis/best_moves.html", {"seat": None, "moves": []})
    seat = next(seat for seat in (turn and turn.seat, review.followed, waiting[0]) if seat in waiting)
    assert seat is not None
    found, names = choices(history, seat)[:BEST_MOVES], review.scene.names
    moves = [
        (Moves.of(history, seat, [one.move], names, f"choice-{rank}"), one.win, found[0].win - one.win)
        for rank, one in enumerate(found, 1)
    ]
    marks = {(mark.spot, mark.to): mark for shown, *_rest in reversed(moves) for mark in shown.marks}
    return Panel("analysis/best_moves.html", {"seat": seat, "moves": moves}, [*marks.values()])
