"""The bot's second opinion in the studio: turning points on the timeline, and a card with its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from babel.numbers import format_decimal

from events.bots.analysis import Judgement
from events.canonical import Json
from service.http.context import current
from service.review.analysis.advice import opinion_at
from service.review.analysis.whole_game import analysis_of
from viewer.games.scene import Mark, Scene
from viewer.render.language import _, locale, n_
from viewer.studio.review import Landmark, Panel, Review, number_of


@dataclass(frozen=True)
class Suggestion:
    seat: int
    phrase: str
    marks: list[Mark]


@dataclass(frozen=True)
class TurningPoint:
    seq: int
    seat: int
    number: int
    cost: str


def landmarks(review: Review) -> Iterator[Landmark]:
    if review.stored.table.has_ended:
        for point in analysis_of(current(), review.stored).turning_points:
            yield Landmark(point.seq, "turning-point", _("Turning point: %(cost)s", cost=_cost(point)))


def panel(review: Review) -> Panel | None:
    stored = review.stored
    if not stored.table.has_ended:
        return None
    analysis, opinion = analysis_of(current(), stored), opinion_at(current(), stored, review.at)
    by_seq = {point.seq: point for point in analysis.turning_points}
    # A turning point shows in the position that it was played in, and in the one that it led to.
    here = by_seq.get(review.at + 1) or by_seq.get(review.seqs[0])
    played = here and _suggestion(review, here.seq - 1, here.seat, here.played, "played")
    preferred = here and _suggestion(review, here.seq - 1, here.seat, here.preferred, "advice")
    advice = [_suggestion(review, review.at, one.seat, one.move, "advice") for one in opinion.moves]
    shown = [one for one in (played, preferred, *advice) if one]
    marks = [mark for one in shown for mark in one.marks]
    context = {
        "has_marks": bool(marks),
        "analysis": analysis,
        "points": [
            TurningPoint(point.seq, point.seat, number_of(stored.history, point.seq), _cost(point))
            for point in analysis.turning_points
        ],
        "here": here and here.seq,
        "noise": here and format_decimal(round(here.noise, 1), locale=locale()),
        "played": played,
        "preferred": preferred,
        "opinion": opinion.status,
        "advice": advice,
    }
    return Panel("analysis/panel.html", context, marks)


def _suggestion(review: Review, at: int, seat: int, move: Json, kind: str) -> Suggestion:
    scene = Scene.of(review.stored.history.until(at), seat, review.stored.roster.names)
    marks = [replace(mark, kind=kind) for mark in review.presenter.move_marks(move, seat, scene)]
    return Suggestion(seat, review.presenter.describe_move(move, scene), marks)


def _cost(point: Judgement) -> str:
    """In whole points: the estimate is no finer."""
    return n_("about %(num)s point", "about %(num)s points", max(1, round(point.lost)))
