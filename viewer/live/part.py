"""A part is some regions of a page that change together, such as a table, the banner or a dispute."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Set
from dataclasses import dataclass
from functools import cached_property
from typing import ClassVar

from flask import request
from isal import isal_zlib
from markupsafe import Markup

from service.http.context import current
from viewer.render.regions import Own, drawing, stamp_of

RECHECK_SECONDS = 120.0
"""A part is drawn again after so long with no news, in case some was lost."""


@dataclass(frozen=True)
class Page:
    """What a page is about. Its requests for updates repeat this."""

    name: str
    """Its endpoint, such as `table.show`."""
    table_id: str = ""
    tournament_id: str = ""
    dispute_id: str = ""
    game_id: str = ""
    is_pushed: bool = False
    """Whether this is its socket, which hears of every change."""

    @classmethod
    def being_drawn(cls) -> "Page":
        about = request.view_args or {}
        ids = (about.get(name, "") for name in ("table_id", "tournament_id", "dispute_id", "game_id"))
        return cls((request.endpoint or "").removeprefix("pages."), *ids)


@dataclass(frozen=True)
class Update:
    part: str
    swaps: str
    before: int
    """The stamp of the regions that the swaps fit."""
    held: frozenset[int]

    @cached_property
    def text(self) -> str:
        return f"{self.part} {self.before} {stamp_of(self.held)} {self.swaps}"

    @cached_property
    def message(self) -> bytes:
        """For a socket. It is deflated here rather than by each socket, so that spectators share the work."""
        return isal_zlib.compress(self.text.encode())


class Part(ABC):
    """One is made for each request, and a socket keeps its own. It checks its reader's rights as it draws."""

    name: ClassVar[str]
    """The id of its main region."""
    fields: ClassVar[tuple[str, ...]] = ()
    """The page's `data-live-field` fields that it reads from the query."""
    pause: ClassVar[float] = 0
    """Seconds between two drawings, so that what many busy tables do is sent together."""

    def __init__(self, page: Page) -> None:
        self.ctx, self.page = current(), page
        self.topics: Set[str] = {page.table_id}
        """The tables, tournaments and people whose changes concern it. Drawing may set them anew."""
        self.lasts = RECHECK_SECONDS
        """Seconds until time alone can have changed what it drew last."""
        self.must_reconnect = False
        """Whether the socket was let in for other players than it now stands for."""

    @classmethod
    def players_on(cls, page: Page) -> list[str]:
        """Those for whom this page's socket gets in past the spectators' limits."""
        return []

    @abstractmethod
    def update(self, held: frozenset[int]) -> Update:
        """For a tab that has the regions with these digests."""

    def is_changed_by(self, news: Mapping[str, int | None]) -> bool:
        return not self.topics.isdisjoint(news)

    def hear_fields(self) -> None:  # noqa: B027
        """The tab has told its fields anew."""


def changes(part: str, held: frozenset[int], draw: Callable[[], str], own: Own | None = None) -> Update:
    """`draw` gives the part's regions. Whatever is outside them is ignored."""
    with drawing(held, part=part, own=own or Own()) as drawn:
        swaps, after = drawn.changes(draw())
    return Update(part, swaps, stamp_of(held), after)


def for_page(part: str, draw: Callable[[], str]) -> dict[str, Markup]:
    """The same regions by id, for a page to put where they belong.

    A page can also leave a part to its socket, with an empty element that has the part's id and `data-live`.
    """
    with drawing(part=part) as drawn:
        return drawn.outermost(draw())
