"""The bot's second opinion in the studio: turning points on the timeline, and a card with its moves."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from babel.numbers import format_decimal

from events.bots.analysis import Judgement
from events.canonical import Json
from events.table.variation import Ply, position_ids
from service.http.context import current
from service.review.analysis.advice import opinion_at
from service.review.analysis.whole_game import analysis_of
from viewer.games.scene import Mark, Scene
from viewer.render.language import _, locale, n_
from viewer.studio.review import Landmark, Panel, Review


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


@dataclass(frozen=True)
class Card:
    point: TurningPoint
    noise: str
    played: Suggestion
    preferred: Suggestion
    line: str
    """The first position of the bot's line."""


def landmarks(review: Review) -> Iterator[Landmark]:
    if review.stored.table.has_ended:
        for point in analysis_of(current(), review.stored).turning_points:
            label = _("Turning point: %(cost)s", cost=_cost(point))
            yield Landmark(point.seq, "turning-point", label, shown_at=point.seq - 1)


def panel(review: Review) -> Panel | None:
    stored = review.stored
    if not stored.table.has_ended or review.node:
        return None
    analysis, opinion = analysis_of(current(), stored), opinion_at(current(), stored, review.at)
    # A turning point shows in the position that it was played in, and in the one that it led to.
    here = [point for point in analysis.turning_points if point.seq in (review.seqs[0], review.at + 1)]
    cards = [_card(review, point) for point in here]
    advice = [_suggestion(review, review.at, one.seat, one.move, "advice") for one in opinion.moves]
    shown = [*(one for card in cards[-1:] for one in (card.played, card.preferred)), *advice]
    marks = [mark for one in shown for mark in one.marks]
    context = {
        "has_marks": bool(marks),
        "analysis": analysis,
        "points": [_point(review, point) for point in analysis.turning_points],
        "cards": cards,
        "opinion": opinion.status,
        "advice": advice,
    }
    return Panel("analysis/panel.html", context, marks)


def _point(review: Review, point: Judgement) -> TurningPoint:
    return TurningPoint(point.seq, point.seat, review.stored.history.move_number(point.seq), _cost(point))


def _card(review: Review, point: Judgement) -> Card:
    return Card(
        _point(review, point),
        format_decimal(round(point.noise, 1), locale=locale()),
        _suggestion(review, point.seq - 1, point.seat, point.played, "played"),
        _suggestion(review, point.seq - 1, point.seat, point.preferred, "advice"),
        next(position_ids(point.seq - 1, [Ply(point.seat, point.preferred)])),
    )


def _suggestion(review: Review, at: int, seat: int, move: Json, kind: str) -> Suggestion:
    scene = Scene.of(review.stored.history.until(at), seat, review.stored.roster.names)
    marks = [replace(mark, kind=kind) for mark in review.presenter.move_marks(move, seat, scene)]
    return Suggestion(seat, review.presenter.describe_move(move, scene), marks)


def _cost(point: Judgement) -> str:
    """In whole points: the estimate is no finer."""
    return n_("about %(num)s point", "about %(num)s points", max(1, round(point.lost)))
