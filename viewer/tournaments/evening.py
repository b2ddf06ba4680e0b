"""A tournament as one person's pages show it."""

import threading
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from cachetools import LRUCache, cached
from flask import url_for
from jinja2.runtime import Macro

from events.people.caller import Caller
from events.people.draft import Draft
from events.tournament.standings import Standing
from events.tournament.summary import TableSummary, is_being_played
from service.audit.disputes import Case
from service.http.context import current
from service.model.stored_table import StoredTable
from service.model.stored_tournament import StoredTournament
from service.play import devices
from service.tournaments import arbiter, limits, rounds
from service.tournaments.results import standings_of
from viewer.http.person import person
from viewer.render import regions
from viewer.render.addresses import address
from viewer.render.language import language
from viewer.table import questions
from viewer.table.tab import table_url


@dataclass(frozen=True)
class NumberedTable:
    id: str
    round: int
    number: int
    players: tuple[str, ...]
    """Those who were given a seat."""
    summary: TableSummary | None

    @cached_property
    def url(self) -> str:
        """Where to watch it or replay it."""
        if self.summary and self.summary.has_ended and self.summary.was_dealt:
            return url_for("pages.replay.show", table_id=self.id)
        return table_url(self.id)


class _Shared:
    """What is the same for all who look at one version of a tournament."""

    def __init__(self, stored: StoredTournament) -> None:
        self.tables = {
            table.id: NumberedTable(
                table.id, round_number, number, table.players, stored.summaries.get(table.id)
            )
            for round_number, each in enumerate(stored.tournament.rounds, 1)
            for number, table in enumerate(each.tables, 1)
        }
        self.names = {
            player.id: name for player, name in zip(stored.roster.players, stored.roster.names, strict=True)
        }
        self.drawn: dict[object, regions.Region | None] = {}


@cached(LRUCache(32), key=lambda stored: (stored.id, stored.version), lock=threading.Lock())
def _shared(stored: StoredTournament) -> _Shared:
    return _Shared(stored)


@dataclass(frozen=True)
class Evening:
    stored: StoredTournament
    caller: Caller

    @classmethod
    def at(cls, tournament_id: str) -> "Evening":
        return cls(current().tournaments.load(tournament_id), person())

    def link(self, endpoint: str, **values: Any) -> str:
        return address(f"pages.{endpoint}", tournament_id=self.stored.id, **values)

    @property
    def hosts(self) -> bool:
        return self.caller.hosts(self.stored.roster)

    @cached_property
    def draft(self) -> Draft:
        return devices.draft_at(current(), self.stored, self.caller)

    @cached_property
    def questions(self) -> list[questions.Question]:
        return [
            *questions.requests(self.draft, self.stored.id),
            *questions.newcomers(self.draft, self.stored.id),
        ]

    @cached_property
    def own(self) -> list[str]:
        """The players who joined on this person's devices."""
        roster = self.stored.roster
        return [roster.players[number].id for number in self.caller.seats(roster)]

    @cached_property
    def names(self) -> dict[str, str]:
        return self._shared.names

    @property
    def own_state(self) -> object:
        """All that a page says of this person's players."""
        tournament = self.stored.tournament
        return self.hosts, [
            (player, self.names[player], tournament.players[player], player in tournament.taken_out)
            + ((table.number, self.seat_url(player)) if (table := self.table_of(player)) else ())
            for player in self.own
        ]

    @cached_property
    def _shared(self) -> _Shared:
        return _shared(self.stored)

    def names_of(self, players: Iterable[str]) -> list[str]:
        return [self.names[player] for player in players]

    @cached_property
    def tables(self) -> dict[str, NumberedTable]:
        return self._shared.tables

    def public(self, macro: Macro, *values: object) -> str:
        """The region `macro(evening, *values)`, drawn once for all, as for someone with no cookie."""
        drawn, key = self._shared.drawn, (macro.name, language.get(), values)
        return regions.public(drawn, key, lambda: macro(Evening(self.stored, Caller()), *values))

    @property
    def round(self) -> int:
        return len(self.stored.tournament.rounds)

    @property
    def latest_tables(self) -> list[NumberedTable]:
        return [table for table in self.tables.values() if table.round == self.round]

    @property
    def is_between_rounds(self) -> bool:
        return not is_being_played(self.stored.tournament, self.stored.summaries)

    @property
    def has_rounds_left(self) -> bool:
        return self.round < limits.ROUNDS

    @property
    def can_swap(self) -> bool:
        return any(map(self.stored.current_table, rounds.swappable(self.stored)))

    @cached_property
    def standings(self) -> list[Standing]:
        return standings_of(self.stored)

    def docket(self, only_open: bool = False) -> list[tuple[StoredTable, Case]]:
        return arbiter.docket(current(), self.stored, self.caller, only_open)

    @property
    def has_docket(self) -> bool:
        return self.hosts and any(summary.disputed for summary in self.stored.summaries.values())

    @property
    def open_disputes(self) -> int:
        return sum(summary.open_disputes for summary in self.stored.summaries.values())

    def table_of(self, player: str) -> NumberedTable | None:
        return self.tables.get(self.stored.current_table(player) or "")

    def called_to(self, player: str | None) -> str:
        """The id of the table that waits for this player to get ready, if one does."""
        table_id = self.stored.current_table(player) if player else None
        return table_id if table_id and player in self.stored.summaries[table_id].unready else ""

    def follower(self, player: str | None = None) -> str | None:
        """Whom a page follows to their next table: its own seat's player, unless only another is awaited."""
        own = sorted(self.own, key=lambda one: (not self.called_to(one), one != player))
        return next(iter(own), None)

    def seat_url(self, player: str) -> str:
        """Several players of this device who meet at one table pass it round there."""
        table = self.table_of(player)
        assert table
        assert table.summary
        is_shared = table.summary.status == "open" and len(set(self.own) & set(table.summary.players)) > 1
        return table_url(table.id, table.summary.players.index(player), is_shared)
