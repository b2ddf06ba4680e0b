"""Draws the table page's regions for one tab, or once for all who only watch."""

from dataclasses import replace
from typing import Any

import msgspec
from flask import current_app, render_template

from events.people.caller import Caller
from events.people.leaving import is_away
from service.http.context import current
from service.play import chat
from service.play.views import receipt
from service.slices import in_slices
from viewer.games import presenter_of
from viewer.games.narration import outcome
from viewer.games.scene import Scene
from viewer.http.preferences import preferred
from viewer.live.part import Update, changes
from viewer.render.language import language
from viewer.render.regions import Own
from viewer.table import pause
from viewer.table.lines import CHAT_LINES, LogParts, chat_parts, oldest_live_part
from viewer.table.snapshot import Snapshot
from viewer.table.tab import Tab

PART, REGIONS = "position", "table/regions.html"
PICKS_LENGTH = 1000
SHARED_UPDATES = 64


class Wanted(msgspec.Struct, frozen=True):
    """What a tab has asked to be shown, as its `#tab` form holds it."""

    picks: str = ""
    whole_chat: bool = False
    log_from: int | None = None


def only_watches(tab: Tab) -> bool:
    """Whether the page is the same as for someone with no cookie. If so, it is drawn as for them."""
    stored = tab.stored
    # Branches are shown to whoever made them, who may be a stranger to this table.
    shows_branches = stored.table.status != "playing" or stored.table.branch is not None
    is_known = tab.caller.operates or tab.caller.is_among(tuple(stored.roster.token_hashes))
    return not (shows_branches or is_known or stored.roster.requests)


def update_for(
    tab: Tab, snapshot: Snapshot, wanted: Wanted, held: frozenset[int], own: Own | None = None
) -> Update:
    return changes(PART, held, lambda: render_template(REGIONS, **context(tab, snapshot, wanted)), own)


def update_for_spectators(snapshot: Snapshot, wanted: Wanted, held: frozenset[int], hints: str) -> Update:
    key = language.get(), hints, wanted, held
    if key not in snapshot.updates:
        with snapshot.drawing:
            if key not in snapshot.updates:
                update = update_for(Tab(snapshot.stored, Caller(), None), snapshot, wanted, held)
                if len(snapshot.updates) >= SHARED_UPDATES:
                    return update
                snapshot.updates[key] = update
    shared: Update = snapshot.updates[key]
    return shared


def context(tab: Tab, snapshot: Snapshot, wanted: Wanted) -> dict[str, Any]:
    ctx, stored, table = current(), tab.stored, tab.stored.table
    picks, hints = wanted.picks[:PICKS_LENGTH], preferred("hints")
    if tab.seat is None:
        scene = replace(snapshot.spectators, spectators=snapshot.spectators)
    else:
        scene = Scene.of(
            stored.history,
            tab.seat,
            snapshot.spectators.names,
            playable=not table.is_halted,
            picks=tuple(picks.split()),
            connected=snapshot.connected,
            spectators=snapshot.spectators,
        )
    steps = len(stored.history.positions)
    # The keys for `kept`. `reader` is who looks; `at_rest` changes with everything but an ordinary move.
    rights = tab.seat, tab.own_seats, tab.hosts, tab.passed_round, tab.is_covered, tab.hand_to
    reader = stored.roster_revision, table.status, table.restored_at, rights
    at_rest = reader, stored.version - steps, table.bots, table.resigned, sorted(snapshot.connected or ())
    whole_chat = wanted.whole_chat and in_slices(chat_parts(chat.lines(ctx, stored.id)))
    is_cut = sum(len(part.lines) for part in snapshot.chat) == CHAT_LINES
    return {
        "tab": tab,
        "stored": stored,
        "scene": scene,
        "presenter": presenter_of(table.game),
        "picks": picks,
        "reader_key": reader,
        "rest_key": (at_rest, hints),
        "tidings_key": (at_rest, _passing_tidings(tab)),
        "hints": hints == "on",
        "parts": current_app.jinja_env.get_template("table/parts.html").module,
        "log": LogParts(tab, scene, snapshot.undone, reader),
        "log_from": oldest_live_part(steps, wanted.log_from),
        "chat": whole_chat or snapshot.chat,
        "more_chat": is_cut and not wanted.whole_chat,
        "outcome": outcome,
        "receipt": None if tab.seat is None else receipt(ctx, stored, stored.history),
    }


def _passing_tidings(tab: Tab) -> object:
    """What in tidings.html can change with the time, or with an ordinary move."""
    stored, draft = tab.stored, tab.draft
    asked = [request.id for request in stored.roster.waiting(draft.now)]
    away = [seat for seat in stored.table.waiting_for if is_away(draft, stored.roster.players[seat].id)]
    return asked, away, pause.state_of(draft), bool(tab.caller.covered) and stored.table.waiting_for
