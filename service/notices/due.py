"""The notices that a table owes its players' devices. They say nothing that a spectator cannot see."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from babel.dates import format_timedelta

from events.people.names import isolated
from events.people.roster import REQUEST_LASTS_MS, Roster
from service.context import Context
from service.model import notice_times
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.notices.devices import KnownDevice, devices_of, devices_with, looking_until

DAY_MS = 86_400_000
TURN_KEEPS_MS = 7 * DAY_MS
END_KEEPS_MS = DAY_MS


@dataclass(frozen=True)
class Notice:
    device: KnownDevice
    seat: int
    kind: Literal["turn", "clock", "end", "asked"]
    about: str
    """A device is told once of each."""
    at: int
    stale_at: int

    @property
    def name(self) -> str:
        return f"{self.device.id} {self.kind}"


def owed(ctx: Context, place: Place, now: int) -> list[Notice]:
    """Now or later, whether or not they have been sent. A device with several seats gets one of each kind."""
    firsts: dict[str, Notice] = {}
    of_the_game = (
        (*_of_decisions(ctx, place, now), *_of_the_end(ctx, place)) if isinstance(place, StoredTable) else ()
    )
    for notice in (*_of_requests(ctx, place.roster, now), *of_the_game):
        firsts.setdefault(notice.name, notice)
    return [notice for notice in firsts.values() if max(now, notice.at) < notice.stale_at]


def _of_requests(ctx: Context, roster: Roster, now: int) -> Iterator[Notice]:
    for request in reversed(roster.waiting(now)):
        for device in devices_with(ctx, roster.tokens_of(roster.people.member(request.members[0]))):
            if roster.tokens[request.device] not in device.token_hashes:
                yield Notice(device, 0, "asked", request.id, request.at, request.at + REQUEST_LASTS_MS)


def _of_decisions(ctx: Context, stored: StoredTable, now: int) -> Iterator[Notice]:
    table, warning = stored.table, notice_times.clock_notice_at(stored)
    for seat in notice_times.awaited_people(stored):
        player = stored.roster.players[seat]
        for device in devices_of(ctx, player):
            at = max(notice_times.turn_notice_at(stored, seat), looking_until(ctx, stored, player))
            # From the warning on, that says it all.
            stale_at = warning or table.turn_deadline or max(now, at) + TURN_KEEPS_MS
            yield Notice(device, seat, "turn", f"{seat} {table.prompt(seat)}", at, stale_at)
            if warning and table.turn_deadline:
                yield Notice(device, seat, "clock", str(table.turn_deadline), warning, table.turn_deadline)


def _of_the_end(ctx: Context, stored: StoredTable) -> Iterator[Notice]:
    if ended := notice_times.end_notice_at(stored):
        for seat, player in enumerate(stored.roster.players):
            for device in devices_of(ctx, player) if seat not in stored.table.resigned else ():
                if device.since <= ended:
                    yield Notice(device, seat, "end", "", ended, ended + END_KEEPS_MS)


def message(stored: Place, notice: Notice, now: int) -> dict[str, str]:
    """For the service worker. A game's notices share a tag, so each replaces the one before."""
    if not isinstance(stored, StoredTable) or notice.kind == "asked":
        folder, game = (
            ("tables", stored.table.game)
            if isinstance(stored, StoredTable)
            else ("tournaments", stored.tournament.game)
        )
        title, body = isolated(stored.roster.name) or game.title, notice.device.wording.asked
        return {"title": title, "body": body, "url": f"/{folder}/{stored.id}", "tag": f"{stored.id}-asked"}
    table, wording = stored.table, notice.device.wording
    ending = wording.finished if table.status == "finished" else wording.abandoned
    sentence = {"turn": wording.turn, "clock": wording.clock, "end": ending}[notice.kind]
    left = format_timedelta(timedelta(milliseconds=notice.stale_at - now), threshold=2, locale=wording.locale)
    return {
        "title": isolated(stored.roster.name) or table.game.title,
        "body": sentence % {"name": stored.roster.names[notice.seat], "time": left},
        "url": f"/tables/{stored.id}?seat={notice.seat}",
        "tag": stored.id,
    }
