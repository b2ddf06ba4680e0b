"""The whole game at a glance: the move list, the timeline and the chart. No position changes them."""

import hashlib
import threading
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from cachetools import TTLCache, cached
from flask import request
from markupsafe import Markup

from service.slices import in_slices
from viewer.render.language import language
from viewer.render.long_pages import render_in_slices
from viewer.studio import analysis, extensions, timeline, variations
from viewer.studio.chart import chart_of
from viewer.studio.entries import entries
from viewer.studio.review import Landmark, Review

CACHED_CHARACTERS = 4_000_000
"""An ordinary game's outline has about 50,000."""


@dataclass(frozen=True)
class Outline:
    review: Review
    remarks: tuple[Landmark, ...]

    @classmethod
    def of(cls, review: Review) -> "Outline":
        return cls(review, tuple(in_slices(one for find in extensions.LANDMARKS for one in find(review))))

    @cached_property
    def version(self) -> str:
        """Follows from all that is drawn, so people share a cached outline only if theirs are the same."""
        review, stored = self.review, self.review.stored
        game = stored.id, stored.history.last.hash, stored.roster.names
        digest = hashlib.sha256(
            repr((game, review.eyes, review.followed, language.get(), request.script_root)).encode()
        )
        lines = review.whole_tree.lines.values()
        shown = ((variations.Heading.of(review, line), line.variation.positions[-1]) for line in lines)
        for part in (self.remarks, shown):
            for one in in_slices(part):
                digest.update(repr(one).encode())
        return digest.hexdigest()[:32]

    def drawn(self) -> dict[str, Markup]:
        return _drawn(self)


def _size(drawn: dict[str, Markup]) -> int:
    # The size is capped at half the cache, or a very long outline would be drawn again for every request.
    return min(len(drawn["moves"]), CACHED_CHARACTERS // 2)


@cached(
    TTLCache(CACHED_CHARACTERS, 300, getsizeof=_size),
    key=lambda outline: outline.version,
    condition=threading.Condition(),
)
def _drawn(outline: Outline) -> dict[str, Markup]:
    review = outline.review
    history, names = review.stored.history, review.stored.roster.names
    listed = entries(history, review.eyes, names, outline.remarks)
    rounds = [list(group) for _, group in in_slices(groupby(listed, key=lambda entry: entry.round))]
    lines, chart = variations.rows(review, outline.remarks), chart_of(history, review.followed)
    return {
        "moves": render_in_slices("studio/moves.html", review=review, rounds=rounds, variations=lines),
        "timeline": render_in_slices("studio/timeline.html", rounds=rounds, lanes=timeline.lanes(listed)),
        "chart": render_in_slices("studio/chart.html", chart=chart, mistakes=analysis.costliest(review)),
    }
