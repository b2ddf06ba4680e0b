"""The table page's live part: the position, the log, the chat and the menu."""

from collections.abc import Mapping
from math import inf

from flask import g, request
from marshmallow import Schema
from msgspec.structs import replace

from events.fields import Switch
from service.model.stored_table import StoredTable
from viewer.http.forms import Hint, query, text
from viewer.http.preferences import preferred
from viewer.live.part import Page, Part, Update
from viewer.render.regions import Own
from viewer.table.drawing import PART, Wanted, only_watches, update_for, update_for_spectators
from viewer.table.snapshot import snapshot_at
from viewer.table.tab import Tab

AWAY_SECONDS = 20
"""Someone who stays away changes nothing, so a seated player's page looks this often."""


class TabForm(Schema):
    picks = text()
    whole_chat = Switch()
    log_from = Hint()


class Position(Part):
    name = PART

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._players: list[str] = g.players if page.is_pushed else []
        self._wanted, self._hints = Wanted(**query(TabForm)), preferred("hints")
        self._version: int | None = None
        self._shown: tuple[int, Wanted] | None = None
        self._seq = 0
        self._own = Own()
        self._last: Tab | None = None
        self._standing: object = None

    @classmethod
    def players_on(cls, page: Page) -> list[str]:
        return Tab.at(page.table_id).present if page.name == "table.show" else []

    def hear_fields(self) -> None:
        self._wanted = Wanted(**query(TabForm))

    def is_changed_by(self, news: Mapping[str, int | None]) -> bool:
        self._version = news.get(self.page.table_id, self._version)
        return self._shown != (self._version, self._wanted)

    def update(self, held: frozenset[int]) -> Update:
        if "polls" in request.args and not self.page.is_pushed:
            self.ctx.hub.presence.note_poll(self.page.table_id, self.players_on(self.page))
        snapshot = snapshot_at(self.ctx, self.page.table_id, self._version)
        stored, tab = snapshot.stored, self._tab(snapshot.stored)
        table, last = stored.table, stored.history.last
        if tab is None:
            update = update_for_spectators(snapshot, self._wanted, held, self._hints)
        else:
            if 0 < self._seq < last.seq and last.seat == tab.seat:
                self._wanted = replace(self._wanted, picks="")  # They led to this move.
            update = update_for(tab, snapshot, self._wanted, held, self._own)
        self._version, self._shown, self._seq = stored.version, (stored.version, self._wanted), last.seq
        self.lasts = AWAY_SECONDS if tab and not (table.turn_deadline or table.has_ended) else inf
        self.must_reconnect = tab is not None and tab.present != self._players
        return update

    def _tab(self, stored: StoredTable) -> Tab | None:
        """Decided from the very table that is drawn. None for someone who only watches."""
        standing, tab = (stored.roster_revision, stored.table.status), self._last
        # Only on a device that is passed round does a move change whose tab it is.
        if standing != self._standing or (tab and tab.passed_round):
            tab = Tab.of(stored)
            self._last, self._standing = tab if self._players or not only_watches(tab) else None, standing
        return self._last and Tab(stored, self._last.caller, self._last.seat, self._last.passed_round)
