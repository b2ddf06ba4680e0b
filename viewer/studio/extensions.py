"""What other features add to the studio, a line each. Give only what `review.caller` may see.

Both kinds are asked again whenever the table changes or a request answers with `done()`.
Positions are kept, so a card must read whatever can change from `review.commentary` or the roster.
A link to `review.url(seq)` seeks without loading the page again.
"""

from collections.abc import Callable, Iterable

from viewer.studio import analysis, branches, disputes, notes, practice, variations, what_if
from viewer.studio.review import Landmark, Panel, Review

LANDMARKS: list[Callable[[Review], Iterable[Landmark]]] = [
    notes.landmarks,
    disputes.landmarks,
    variations.landmarks,
    branches.landmarks,
    analysis.landmarks,
]
"""Marks for the whole game's timeline. They must not depend on the position shown."""

CAPTIONS: list[Callable[[Review], Panel | None]] = [
    analysis.verdict,
    analysis.story,
    practice.invitation,
]
"""What is said with the move itself. A phone keeps these in sight with the board."""

PANELS: list[Callable[[Review], Panel | None]] = [
    analysis.best_moves,
    what_if.panel,
    disputes.panel,
    analysis.panel,
]
"""Cards for the position shown. They are made at every step of a drag, so they must be cheap."""

STYLESHEETS: list[str] = [
    "disputes",
    "analysis",
]
"""For those cards, by their names in static/css/."""
