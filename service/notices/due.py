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
from service.model.calls import calls_at
from service.model.stored_table import StoredTable
from service.model.stored_tournament import Place
from service.notices.devices import KnownDevice, devices_with, looking_until
from service.settings import DAY_MS

TURN_KEEPS_MS = 7 * DAY_MS
END_KEEPS_MS = DAY_MS


@dataclass(frozen=True)
class Notice:
    device: KnownDevice
    seat: int | None
    kind: Literal["turn", "clock", "end", "asked", "seated", "vote", "answer", "ruling"]
    about: str
    """A device is told once of each."""
    at: int
    stale_at: int
    dispute: str | None = None

    @property
    def name(self) -> str:
        return f"{self.device.id} {self.kind}"


def owed(ctx: Context, place: Place, now: int) -> list[Notice]:
    """Now or later, whether or not they have been sent. A device with several seats gets one of each kind."""
    firsts: dict[str, Notice] = {}
    of_the_game = (
        (*_of_calls(ctx, place, now), *_of_the_end(ctx, place)) if isinstance(place, StoredTable) else ()
    )
    for notice in (*_of_requests(ctx, place.roster, now), *of_the_game):
        firsts.setdefault(notice.name, notice)
    return [notice for notice in firsts.values() if max(now, notice.at) < notice.stale_at]


def _of_requests(ctx: Context, roster: Roster, now: int) -> Iterator[Notice]:
    for request in reversed(roster.waiting(now)):
        for device in devices_with(ctx, roster.tokens_of(roster.people.member(request.members[0]))):
            if roster.tokens[request.device] not in device.token_hashes:
                yield Notice(device, 0, "asked", request.id, request.at, request.at + REQUEST_LASTS_MS)


def _of_calls(ctx: Context, stored: StoredTable, now: int) -> Iterator[Notice]:
    deadline, warning = stored.table.turn_deadline, notice_times.clock_notice_at(stored)
    for call in calls_at(stored):
        for device in devices_with(ctx, call.token_hashes):
            at = max(call.since + notice_times.BRIEFLY_MS, looking_until(ctx, call))
            kept_until = max(now, at) + TURN_KEEPS_MS
            if call.kind != "turn" and call.kind != "sand":
                yield Notice(device, call.seat, call.kind, call.about, at, kept_until, call.dispute)
                continue
            # Once the clock's warning is due, it replaces the turn notice.
            stale_at = warning or deadline or kept_until
            yield Notice(device, call.seat, "turn", f"{call.seat} {call.about}", at, stale_at)
            if warning and deadline:
                yield Notice(device, call.seat, "clock", str(deadline), warning, deadline)


def _of_the_end(ctx: Context, stored: StoredTable) -> Iterator[Notice]:
    if ended := notice_times.end_notice_at(stored):
        for seat, player in enumerate(stored.roster.players):
            for device in devices_with(ctx, player.token_hashes) if seat not in stored.table.resigned else ():
                if device.since <= ended:
                    yield Notice(device, seat, "end", "", ended, ended + END_KEEPS_MS)


def message(stored: Place, notice: Notice, now: int) -> dict[str, str]:
    """For the service worker. Notices about play share a tag, so each replaces the one before."""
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
    sentence = ending if notice.kind == "end" else getattr(wording, notice.kind)
    left = format_timedelta(timedelta(milliseconds=notice.stale_at - now), threshold=2, locale=wording.locale)
    page = f"/tables/{stored.id}" + (f"/disputes/{notice.dispute}" if notice.dispute else "")
    name = "" if notice.seat is None else stored.roster.names[notice.seat]
    return {
        "title": isolated(stored.roster.name) or table.game.title,
        "body": sentence % {"name": name, "time": left},
        "url": page if notice.seat is None else f"{page}?seat={notice.seat}",
        "tag": f"{stored.id}-{notice.kind}" if notice.kind in ("vote", "answer", "ruling") else stored.id,
    }
