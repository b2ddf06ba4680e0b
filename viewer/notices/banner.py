"""The banner on every page: whatever waits for this person, at any table."""

from flask import render_template, request, url_for

from service.model.calls import Call, is_ordinary_game
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.notices import devices
from service.notices.calls import calls_on, requests_about
from service.store import topics
from service.store.holdings import asked_places, unsettled_tables
from viewer.http.person import whole_browser
from viewer.live.part import RECHECK_SECONDS, Page, Part, Update, changes
from viewer.table.tab import table_url

RENEW_SECONDS = 12
"""Drawing it renews that its person is looking, and is at the table which they read about."""
TABLES_A_READER = 5
MOST_SHOWN = 20
"""The most pressing. The front page lists them all."""
SHOW_THEIR_DISPUTES = ("tournament.show", "tournament.disputes")


class Banner(Part):
    name = "calls"
    fields = ("in_sight",)
    pause = 0.25

    def __init__(self, page: Page) -> None:
        super().__init__(page)
        self._caller = whole_browser()
        self.topics = self._browser = topics.of_browser(self._caller.token_hashes)
        # These pages say for themselves what their table or tournament waits for.
        self._table = page.table_id if page.name == "table.show" else None
        self._tournament = page.tournament_id if page.name in SHOW_THEIR_DISPUTES else None

    def update(self, held: frozenset[int]) -> Update:
        ctx, caller = self.ctx, self._caller
        tables = unsettled_tables(ctx.store, caller.token_hashes)
        places = asked_places(ctx.tournaments, caller.token_hashes)
        places = [place for place in places if place.id not in (self._table, self._tournament)]
        self.topics = self._browser | {place.id for place in (*places, *filter(self._can_call, tables))}
        self.lasts = RENEW_SECONDS if places or any(map(is_ordinary_game, tables)) else RECHECK_SECONDS

        calls = calls_on(ctx, caller, tables)
        if request.args.get("in_sight"):
            devices.note_looking(ctx, calls)
        if not self._table:
            self._stay_present(tables)
        firsts: dict[tuple[str, str], Call] = {}  # A device with several seats is told of each thing once.
        for call in calls:
            firsts.setdefault((call.stored.id, call.dispute or call.kind), call)
        shown = [call for call in firsts.values() if not self._is_on_the_page(call)][:MOST_SHOWN]
        asked = [(place, one, _address_of(place)) for place, one in requests_about(ctx, caller, places)]
        about = {"calls": shown, "asked": asked, "browser": caller, "url_of": _url_of}
        return changes(self.name, held, lambda: render_template("notices/calls.html", **about))

    def _can_call(self, stored: StoredTable) -> bool:
        """So that a move costs its own table's pages nothing more."""
        return bool(stored.roster.open_disputes) or (
            stored.roster.kind == "game" and stored.id != self._table
        )

    def _is_on_the_page(self, call: Call) -> bool:
        if not call.dispute:
            return call.stored.id == self._table
        placement = call.stored.roster.placement
        is_listed = call.kind == "ruling" and placement and placement.tournament == self._tournament
        return bool(is_listed or call.dispute == self.page.dispute_id)

    def _stay_present(self, tables: list[StoredTable]) -> None:
        """Someone who reads a table's other pages, or its game's rules, has not left it."""
        page, caller = self.page, self._caller
        game = page.game_id if page.name == "rules.show" else None
        read = (stored for stored in tables if stored.id == page.table_id or stored.table.game.id == game)
        running = (stored for stored in read if stored.table.status == "playing" and is_ordinary_game(stored))
        seated = [stored for stored in running if caller.held_seats(stored.roster)]
        for stored in sorted(seated, key=lambda stored: -stored.history.last.at)[:TABLES_A_READER]:
            players = [stored.roster.players[seat].id for seat in caller.held_seats(stored.roster)]
            self.ctx.hub.presence.note_poll(stored.id, players)


def _address_of(place: Place) -> str:
    is_table = isinstance(place, StoredTable)
    return table_url(place.id) if is_table else url_for("pages.tournament.show", tournament_id=place.id)


def _url_of(call: Call) -> str:
    if call.dispute:
        return url_for(
            "pages.disputes.show", table_id=call.stored.id, dispute_id=call.dispute, seat=call.seat
        )
    return table_url(call.stored.id, call.seat)
