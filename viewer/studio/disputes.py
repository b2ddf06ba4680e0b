"""Disputes in the studio: a mark on the timeline for each, and a card at its position."""

from collections.abc import Iterator

from service import disputes
from service.timeglas import current
from viewer.disputes.words import title_of
from viewer.studio.review import Landmark, Panel, Review


def landmarks(review: Review) -> Iterator[Landmark]:
    sitting = review.sitting
    for case in disputes.cases(current(), sitting) if sitting.roster.disputed else ():
        yield Landmark(case.dispute.seq, "dispute", title_of(case, sitting.roster.names))


def panel(review: Review) -> Panel | None:
    if not any(seq in review.seqs for seq in review.sitting.roster.disputed):
        return None
    here = [case for case in disputes.cases(current(), review.sitting) if case.dispute.seq in review.seqs]
    return Panel("disputes/panel.html", {"cases": here})
