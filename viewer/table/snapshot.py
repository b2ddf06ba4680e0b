"""A table as it stood at one version, read once for all the tabs that this process serves."""

import threading
from dataclasses import dataclass, field
from typing import Any

from cachetools import TTLCache, cached

from service.context import Context
from service.model.stored_table import StoredTable
from service.play import chat
from viewer.games.scene import Scene
from viewer.render.language import language
from viewer.table.lines import CHAT_LINES, ChatPart, chat_parts

TABLES = 1000
ENDED_TABLES = 16
"""Apart and far fewer: each holds its whole game, and a library can be leafed through quickly."""
SECONDS = 10
"""Whoever had the table open in a process that died is gone without a new version."""


@dataclass
class Snapshot:
    """It holds the table, but whatever is drawn and kept here is drawn for spectators."""

    stored: StoredTable
    connected: set[int] | None
    chat: list[ChatPart]
    undone: frozenset[int]
    updates: dict[object, Any] = field(default_factory=dict)
    drawing: threading.Lock = field(default_factory=threading.Lock)
    _scenes: dict[str, Scene] = field(default_factory=dict)

    @property
    def spectators(self) -> Scene:
        if (code := language.get()) not in self._scenes:
            stored = self.stored
            self._scenes[code] = Scene.of(stored.history, None, stored.roster.names, connected=self.connected)
        return self._scenes[code]


@dataclass
class _Latest:
    snapshot: Snapshot | None = None
    reading: threading.Lock = field(default_factory=threading.Lock)


@cached(TTLCache(TABLES, SECONDS), lock=threading.Lock())
def _latest(ctx: Context, table_id: str) -> _Latest:
    return _Latest()


@cached(TTLCache(ENDED_TABLES, SECONDS), lock=threading.Lock())
def _latest_ended(ctx: Context, table_id: str) -> _Latest:
    return _Latest()


def snapshot_of(ctx: Context, stored: StoredTable) -> Snapshot:
    """Of a table that has just been read."""
    latest = (_latest_ended if stored.table.has_ended else _latest)(ctx, stored.id)
    with latest.reading:
        if not latest.snapshot or _identity(latest.snapshot.stored) != _identity(stored):
            latest.snapshot = _read(ctx, stored)
        return latest.snapshot


def snapshot_at(ctx: Context, table_id: str, version: int | None) -> Snapshot:
    """At that version or a later one. Of the sockets that a change wakes, only the first reads anything."""
    if version is None:
        return snapshot_of(ctx, ctx.store.load(table_id))
    latest = _latest(ctx, table_id)
    with latest.reading:
        if not latest.snapshot or latest.snapshot.stored.version < version:
            stored = ctx.store.cached(table_id)
            stored = stored if stored and stored.version == version else ctx.store.load(table_id)
            latest.snapshot = _read(ctx, stored, latest.snapshot)
        return latest.snapshot


def _read(ctx: Context, stored: StoredTable, before: Snapshot | None = None) -> Snapshot:
    if before and _but_for_moves(before.stored) == _but_for_moves(stored):
        return Snapshot(stored, before.connected, before.chat, stored.history.undone_steps())
    connected = None if stored.roster.imported else ctx.hub.presence.connected(stored.id, stored.roster)
    said = chat_parts(chat.lines(ctx, stored.id, CHAT_LINES))
    return Snapshot(stored, connected, said, stored.history.undone_steps())


def _identity(stored: StoredTable) -> object:
    return stored.version, stored.roster_revision, stored.history.last.hash


def _but_for_moves(stored: StoredTable) -> object:
    return stored.version - len(stored.history.positions), stored.roster_revision
