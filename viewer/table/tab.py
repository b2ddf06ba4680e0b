"""One browser tab at one table: which of its person's seats it shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import url_for
from marshmallow import Schema, fields

from events.fields import Switch
from service.http.context import current
from service.model.caller import Caller
from service.model.stored_table import StoredTable
from service.play.listings import awaited_seat
from viewer.http.forms import Hint, query
from viewer.http.person import person

AT_ONCE = "#at-once"
"""Ends the address of a table page that gets ready by itself: see ready.js."""


class Whose(Schema):
    player = fields.String()
    seat = Hint()
    passed_round = Switch(data_key="pass")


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
        caller, asked = person(), query(Whose)
        seat = stored.roster.seat_of(asked["player"]) if "player" in asked else asked["seat"]
        if stored.roster.solo and (own := caller.seats(stored.roster)):
            # One person has no secrets from themselves, so the tab just follows the turn.
            awaited = awaited_seat(stored, caller)
            return cls(stored, caller, own[0] if awaited is None else awaited, passed_round=True)
        held = seat in caller.seats(stored.roster)
        return cls(stored, caller, seat if held else None, held and asked["passed_round"])

    @property
    def player(self) -> str | None:
        return None if self.seat is None else self.stored.roster.players[self.seat].id

    @cached_property
    def own_seats(self) -> list[int]:
        return self.caller.seats(self.stored.roster)

    @property
    def hosts(self) -> bool:
        return self.caller.hosts(self.stored.roster)

    @property
    def hand_to(self) -> int | None:
        """The seat that should have the device now, if it is not this tab's."""
        table = self.stored.table
        if not self.passed_round or table.status != "playing" or self.seat in table.waiting_for:
            return None
        return awaited_seat(self.stored, self.caller)

    @property
    def url(self) -> str:
        return table_url(self.stored.id, self.seat, self.passed_round)

    def link(self, endpoint: str, **values: Any) -> str:
        """The address of one of the page's own requests."""
        asked: dict[str, Any] = {"player": self.player, "pass": 1 if self.passed_round else None}
        return url_for(f"pages.{endpoint}", table_id=self.stored.id, **(asked | values))


def table_url(table_id: str, seat: int | None = None, passed_round: bool = False) -> str:
    asked: dict[str, Any] = {"seat": seat, "pass": 1 if passed_round else None}
    return url_for("pages.table.show", table_id=table_id, **asked)
