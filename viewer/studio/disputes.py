"""Disputes in the studio: a mark on the timeline for each, and a card at its position."""

from collections.abc import Iterator

from service.audit import disputes
from service.http.context import current
from viewer.audit.words import title_of
from viewer.studio.review import Landmark, Panel, Review


def landmarks(review: Review) -> Iterator[Landmark]:
    stored = review.stored
    for case in disputes.cases(current(), stored) if stored.roster.disputed else ():
        yield Landmark(case.dispute.seq, "dispute", title_of(case, stored.roster.names))


def panel(review: Review) -> Panel | None:
    if not any(seq in review.seqs for seq in review.stored.roster.disputed):
        return None
    here = [case for case in disputes.cases(current(), review.stored) if case.dispute.seq in review.seqs]
    return Panel("disputes/panel.html", {"cases": here})
