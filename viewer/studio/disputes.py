"""Disputes in the studio: a mark on the timeline for each, and a card at its position."""

from collections.abc import Iterator

from viewer.audit.words import title_of
from viewer.studio.review import Landmark, Panel, Review


def landmarks(review: Review) -> Iterator[Landmark]:
    for case in review.commentary.cases:
        yield Landmark(case.dispute.seq, "dispute", title_of(case, review.stored.roster.names))


def panel(review: Review) -> Panel | None:
    if not any(seq in review.seqs for seq in review.stored.roster.disputed):
        return None
    here = [case for case in review.commentary.cases if case.dispute.seq in review.seqs]
    return Panel("disputes/panel.html", {"cases": here})
