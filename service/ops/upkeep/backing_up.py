"""Copies a running store: each table and tournament, and then, at one instant, whatever has changed since."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from pathlib import Path
from typing import IO, Any

from redis import Redis

from service.ops.upkeep import backup_file
from service.ops.upkeep.backup_file import Entry, as_text, stream_as_text
from service.ops.upkeep.inventory import batches, keys_by_owner, matching, owner_of
from service.ops.upkeep.progress import progress
from service.ops.upkeep.spool import Place, Spool, write_with_disk_check
from service.store import keys
from service.store.clock import Clock
from service.store.formats import LAST_UNMARKED, newest_format
from service.store.writes import lua

PATIENCE_SECONDS = 120
"""For the connection, since the last read can be a long one."""
OWNERS_A_READ = 5
"""Few enough that no move waits long."""


@dataclass(frozen=True)
class _Copy:
    """Of one table or tournament, or of the server's own keys."""

    version: str
    keys: list[str]
    last_ids: dict[str, str]
    """Of its streams, by the last part of their keys."""
    place: Place

    @classmethod
    def of(cls, owner: str, entries: Sequence[Entry], spool: Spool) -> "_Copy":
        about = next((entry.value for entry in entries if entry.key == f"{owner}about"), [])
        version = dict(zip(about[::2], about[1::2], strict=False)).get("pulse", "")
        streams = (entry for entry in entries if entry.type == "stream" and entry.value)
        last_ids = {entry.key.removeprefix(owner): entry.value[-1][0] for entry in streams}
        return cls(version, [entry.key for entry in entries], last_ids, spool.add(backup_file.body(entries)))


@dataclass(frozen=True)
class Backup:
    made_at: int
    format_version: int
    _copies: list[_Copy]
    _spool: Spool

    @property
    def pieces(self) -> Iterator[bytes]:
        yield backup_file.header(self.made_at, self.format_version)
        yield from (self._spool.read(copy.place) for copy in self._copies)
        yield backup_file.trailer(sum(len(copy.keys) for copy in self._copies))

    def write_to(self, file: IO[bytes], folder: Path) -> None:
        for piece in self.pieces:
            write_with_disk_check(file, piece, folder)

    @property
    def tables(self) -> int:
        return sum(fnmatchcase(key, keys.about("*")) for copy in self._copies for key in copy.keys)


def back_up(redis: Redis, scratch: Path | None = None, unmarked: int = LAST_UNMARKED) -> Backup:
    """It writes nothing to the store, so it also works while writes are refused.

    `scratch` is a folder, and `unmarked` the format of a store that does not say its own.
    """
    spool = Spool(scratch)
    owned = keys_by_owner(redis)
    copies = {owner: _Copy.of(owner, entries, spool) for owner, entries in _one_by_one(redis, owned)}
    snapshot = redis.register_script(lua("snapshot"))
    while True:
        copied = {owner: (copy.version, len(owned[owner]), copy.last_ids) for owner, copy in copies.items()}
        rest, stale = snapshot([], [json.dumps(copied)])
        changed = defaultdict(list)
        for entry in _entries(rest):
            changed[owner_of(entry.key)].append(entry)
        unlike = [
            owner
            for owner in changed.keys() & copies.keys()
            if not _join_streams(changed[owner], backup_file.entries_in(spool.read(copies[owner].place)))
        ]
        if not unlike:
            break
        # They were deleted and made anew meanwhile, so they must be read whole.
        for owner in unlike:
            del copies[owner]
    for owner in stale:
        del copies[owner.decode()]
    copies |= {owner: _Copy.of(owner, entries, spool) for owner, entries in changed.items()}
    return Backup(Clock(redis).now(), newest_format(redis, unmarked), [*copies.values()], spool)


def _join_streams(entries: Sequence[Entry], earlier: Sequence[Entry]) -> bool:
    """Puts the copied start before each stream's new end. They must overlap by one item."""
    starts = {entry.key: entry.value for entry in earlier if entry.type == "stream"}
    for entry in entries:
        if start := starts.get(entry.key):
            if entry.value[:1] != start[-1:]:
                return False
            entry.value[:1] = start
    return True


def _one_by_one(redis: Redis, owned: dict[str, list[str]]) -> Iterator[tuple[str, list[Entry]]]:
    """Events are nearly all of a store, and Redis gives them out eight times faster than a script can."""
    reader = Redis(connection_pool=redis.connection_pool)
    reader.set_response_callback("XRANGE", lambda answer, **_: answer)
    snapshot = reader.register_script(lua("snapshot"))
    logs = {*matching(redis, keys.EVERYTHING, "stream")}
    with progress("Copying", len(owned)) as advance:
        for owners in batches([*owned], OWNERS_A_READ):
            its_keys = [key for owner in owners for key in owned[owner]]
            streams, others = [key for key in its_keys if key in logs], [*{*its_keys} - logs]
            with reader.pipeline() as at_once:
                for key in streams:
                    at_once.xrange(key)
                if others:
                    snapshot(others, client=at_once)
                answers = at_once.execute()
            found = _entries(answers.pop()[0]) if others else []
            found += [
                Entry(key, "stream", stream_as_text(answer))
                for key, answer in zip(streams, answers, strict=True)
                if answer
            ]
            yield from ((owner, [e for e in found if e.key.startswith(owner)]) for owner in owners)
            advance(len(owners))


def _entries(answer: Any) -> list[Entry]:
    return [Entry(*entry) for entry in sorted(as_text(answer))]
