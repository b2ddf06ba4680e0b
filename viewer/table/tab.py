"""One browser tab at one table: which of its person's seats it shows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from flask import request
from marshmallow import Schema, fields

from events.people.caller import Caller
from events.people.draft import Draft
from events.people.state import HOST
from service.http.context import current
from service.model.stored_table import StoredTable
from service.play import devices, people
from service.play.listings import awaited_seat
from service.play.passing import passed_device
from viewer.http.forms import Hint, query
from viewer.http.person import person
from viewer.render.addresses import address
from viewer.table import pause, questions

NOBODY = "-"
"""The player whom a covered page's own requests name."""


class Whose(Schema):
    player = fields.String()
    seat = Hint()


@dataclass(frozen=True)
class Tab:
    stored: StoredTable
    caller: Caller
    seat: int | None
    passed_round: bool = False
    """One device is handed from player to player."""

    @classmethod
    def at(cls, table_id: str) -> "Tab":
        return cls.of(current().store.load(table_id))

    @classmethod
    def of(cls, stored: StoredTable) -> "Tab":
        """An address names a seat by number. A page's own requests name its player: numbers can change."""
        caller, asked = person(stored), query(Whose)
        seat = stored.roster.seat_of(asked["player"]) if "player" in asked else asked["seat"]
        if stored.roster.kind == "solo" and (own := caller.seats(stored.roster)):
            # One person has no secrets from themselves, so the tab just follows the turn.
            awaited = awaited_seat(stored, caller)
            return cls(stored, caller, own[0] if awaited is None else awaited, passed_round=True)
        own, passed_round = caller.seats(stored.roster), passed_device(stored, caller) is not None
        # A page that is opened shows whoever has the device. One that is open never becomes another's.
        is_opened = "player" not in asked or "text/html" in request.headers.get("Accept", "")
        if passed_round and own and seat not in own and is_opened:
            seat = own[0]
        if caller.covered and own and seat not in own:
            caller = replace(caller, covered=caller.covered | {stored.roster.players[own[0]].id})
        return cls(stored, caller, seat if seat in own else None, passed_round)

    @property
    def player(self) -> str | None:
        return None if self.seat is None else self.stored.roster.players[self.seat].id

    @cached_property
    def own_seats(self) -> list[int]:
        """Those that it may show now."""
        return self.caller.seats(self.stored.roster)

    @cached_property
    def held_seats(self) -> list[int]:
        """Also those that are covered while the device is passed round."""
        return self.caller.held_seats(self.stored.roster)

    @cached_property
    def draft(self) -> Draft:
        """For asking the rules what this person may do."""
        return people.draft_of(current(), self.stored, self.caller)

    @cached_property
    def questions(self) -> list[questions.Question]:
        found = [
            *pause.cards(self.draft, self.stored.id),
            *questions.at_table(self.draft, self.stored.id, self.player),
        ]
        if self.stored.roster.placement and self.draft.tournament and self.draft.tournament.roster.requests:
            tournament = devices.places(current(), self.stored)[0]
            here = {HOST, *(player.id for player in self.stored.roster.players)}
            found += questions.requests(
                devices.draft_at(current(), tournament, self.caller), tournament.id, here
            )
        return found

    @property
    def hosts_seats(self) -> list[str]:
        """The members who sit where the host does. A tournament's tables stay its organiser's."""
        people = self.stored.roster.people
        return [] if self.stored.roster.placement else people.sharing([people.host])

    @property
    def present(self) -> list[str]:
        """The ids of those who count as connected while this tab is open."""
        roster = self.stored.roster
        seats = self.held_seats if self.passed_round else [] if self.seat is None else [self.seat]
        hosts_lobby = self.stored.table.status == "open" and self.caller.is_among(roster.hosts)
        return [*(roster.players[seat].id for seat in seats), *([HOST] if hosts_lobby else [])]

    @property
    def is_covered(self) -> bool:
        return self.seat is None and bool(self.caller.covered)

    @property
    def hosts(self) -> bool:
        return self.caller.hosts(self.stored.roster)

    @property
    def hand_to(self) -> int | None:
        """The seat that should have the device now, if it is covered."""
        return awaited_seat(self.stored, self.caller) if self.is_covered else None

    @property
    def url(self) -> str:
        return table_url(self.stored.id, None if self.caller.covered else self.seat)

    @property
    def named_player(self) -> str | None:
        """Whom the page's own requests name."""
        return self.player or (NOBODY if self.is_covered else None)

    def link(self, endpoint: str, **values: Any) -> str:
        """The address of one of the page's own requests."""
        asked: dict[str, Any] = {"player": self.named_player}
        return address(f"pages.{endpoint}", table_id=self.stored.id, **(asked | values))


def table_url(table_id: str, seat: int | None = None, passed_round: bool = False) -> str:
    """Opened with `passed_round`, it starts the passing, and leads on to the plain address."""
    asked: dict[str, Any] = {"seat": seat, "pass": 1 if passed_round else None}
    return address("pages.table.show", table_id=table_id, **asked)
