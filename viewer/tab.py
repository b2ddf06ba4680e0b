"""One browser tab at one table: which of its person's seats it shows."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import request, url_for

from service.caller import Caller
from service.listings import awaited_seat
from service.sitting import Sitting
from service.timeglas import current
from viewer.person import person

AT_ONCE = "#at-once"
"""Ends the address of a table page that gets ready by itself: see ready.js."""


@dataclass(frozen=True)
class Tab:
    sitting: Sitting
    caller: Caller
    seat: int | None
    passed_round: bool = False
    """One device is handed from player to player."""

    @classmethod
    def at(cls, table_id: str) -> "Tab":
        return cls.of(current().store.load(table_id))

    @classmethod
    def of(cls, sitting: Sitting) -> "Tab":
        """An address names a seat by number. A page's own requests name its player: numbers can change."""
        caller, asked = person(), request.args
        seat = sitting.roster.seat_of(asked["player"]) if "player" in asked else asked.get("seat", type=int)
        if sitting.roster.solo and (own := caller.seats(sitting.roster)):
            # One person has no secrets from themselves, so the tab just follows the turn.
            awaited = awaited_seat(sitting, caller)
            return cls(sitting, caller, own[0] if awaited is None else awaited, passed_round=True)
        held = seat in caller.seats(sitting.roster)
        return cls(sitting, caller, seat if held else None, held and "pass" in asked)

    @property
    def player(self) -> str | None:
        return None if self.seat is None else self.sitting.roster.players[self.seat].id

    @cached_property
    def own_seats(self) -> list[int]:
        return self.caller.seats(self.sitting.roster)

    @property
    def hosts(self) -> bool:
        return self.caller.hosts(self.sitting.roster)

    @property
    def hand_to(self) -> int | None:
        """The seat that should have the device now, if it is not this tab's."""
        table = self.sitting.table
        if not self.passed_round or table.status != "playing" or self.seat in table.waiting_for:
            return None
        return awaited_seat(self.sitting, self.caller)

    @property
    def url(self) -> str:
        return table_url(self.sitting.id, self.seat, self.passed_round)

    def link(self, endpoint: str, **values: Any) -> str:
        """The address of one of the page's own requests."""
        asked: dict[str, Any] = {"player": self.player, "pass": 1 if self.passed_round else None}
        return url_for(f"pages.{endpoint}", table_id=self.sitting.id, **(asked | values))


def table_url(table_id: str, seat: int | None = None, passed_round: bool = False) -> str:
    asked: dict[str, Any] = {"seat": seat, "pass": 1 if passed_round else None}
    return url_for("pages.table.show", table_id=table_id, **asked)
