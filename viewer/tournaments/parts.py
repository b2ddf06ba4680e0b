"""A tournament's live parts: its own pages, and the strip above each of its tables."""

import threading
import time
from abc import abstractmethod
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from flask import render_template, request

from events.errors import Damaged, NotFound
from service.http.context import current
from service.model.stored_tournament import StoredTournament
from service.tournaments import rounds
from service.tournaments.hosting import must_host
from viewer.http.person import whole_browser
from viewer.http.sharing import shared_link
from viewer.live.part import RECHECK_SECONDS, Page, Part, Update, changes
from viewer.render.regions import region
from viewer.tournaments.evening import Evening

SHARED_SECONDS = 30
SOON_SECONDS = 2
"""While something shown waits only for the time: a request that can lapse, or the right to start a table."""


@dataclass
class _Reading:
    """One for all of a tournament's sockets. They take turns, so each finds what the first has drawn."""

    stored: StoredTournament | None = None
    began: float = 0
    turn: threading.Lock = field(default_factory=threading.Lock)


_readings: WeakValueDictionary[str, _Reading] = WeakValueDictionary()


class _OfTournament(Part):
    pause = 1.0

    def __init__(self, page: Page, tournament_id: str) -> None:
        super().__init__(page)
        self._id, self._caller, self.topics = tournament_id, whole_browser(), {tournament_id}
        self._reading = _readings.setdefault(tournament_id, _Reading()) if page.is_pushed else _Reading()

    def update(self, held: frozenset[int]) -> Update:
        reading, now = self._reading, time.monotonic()
        with reading.turn:
            told_at = max(self.ctx.hub.told_at.get(self._id, now), now - SHARED_SECONDS)
            if reading.stored is None or reading.began <= told_at:
                reading.stored, reading.began = self.ctx.tournaments.load(self._id), now
            return self.update_of(Evening(reading.stored, self._caller), held)

    @abstractmethod
    def update_of(self, evening: Evening, held: frozenset[int]) -> Update: ...


def page_of(endpoint: str) -> str:
    """Which of a tournament's templates that is."""
    is_projected = "projector" in request.args
    return "docket" if endpoint == "tournament.disputes" else "projector" if is_projected else "page"


def regions_of(evening: Evening, page: str) -> str:
    if page == "docket":
        must_host(evening.stored, evening.caller)
    return render_template("tournaments/regions.html", evening=evening, page=page)


class TournamentPage(_OfTournament):
    name = "evening"

    def __init__(self, page: Page) -> None:
        super().__init__(page, page.tournament_id)
        self._shown: object = None

    @classmethod
    def players_on(cls, page: Page) -> list[str]:
        return Evening.at(page.tournament_id).own if page.name.startswith("tournament.") else []

    def update_of(self, evening: Evening, held: frozenset[int]) -> Update:
        stored, before = evening.stored, self._shown
        self._shown = stored.version, shared_link("").url, stored.roster.requests and evening.questions
        self.lasts = SOON_SECONDS if stored.roster.requests else RECHECK_SECONDS
        # What a dispute says can change while the tournament does not.
        disputed = (
            [at for at, summary in stored.summaries.items() if summary.disputed] if evening.hosts else []
        )
        self.topics = {stored.id, *disputed}
        if self._shown == before and not disputed:
            return Update(self.name, "", 0, held)
        return changes(self.name, held, lambda: regions_of(evening, page_of(self.page.name)))


class Strip(_OfTournament):
    name = "strip"

    def __init__(self, page: Page) -> None:
        placement = current().store.load(page.table_id).roster.placement
        super().__init__(page, placement.tournament if placement else "")

    def update(self, held: frozenset[int]) -> Update:
        try:
            return super().update(held)
        except (NotFound, Damaged):
            # The table goes on without its tournament.
            return changes(self.name, held, lambda: region(lambda: '<div id="strip"></div>'))

    def update_of(self, evening: Evening, held: frozenset[int]) -> Update:
        table = evening.tables.get(self.page.table_id)
        may_start = rounds.may_start(evening.stored, self.page.table_id, self._caller, self.ctx.clock.now())
        is_open = table and table.summary and table.summary.status == "open"
        self.lasts = SOON_SECONDS if is_open and not may_start else RECHECK_SECONDS
        about = {
            "table": table,
            "player": evening.follower(request.args.get("player")),
            "may_start": may_start,
        }
        return changes(
            self.name, held, lambda: render_template("tournaments/strip_live.html", evening=evening, **about)
        )
