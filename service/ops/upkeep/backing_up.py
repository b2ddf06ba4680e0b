"""Copies a running store: each table and tournament, and then, at one instant, whatever has changed since."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Any

from redis import Redis

from service.ops.upkeep import backup_file
from service.ops.upkeep.backup_file import Entry, as_text
from service.ops.upkeep.inventory import keys_by_owner, owner_of
from service.store import keys
from service.store.clock import Clock
from service.store.writes import lua


@dataclass(frozen=True)
class _Copy:
    version: str
    keys: list[str]
    packed: bytes

    @classmethod
    def of(cls, owner: str, entries: Sequence[Entry]) -> "_Copy":
        about = next((entry.value for entry in entries if entry.key == f"{owner}about"), [])
        version = dict(zip(about[::2], about[1::2], strict=False)).get("pulse", "")
        return cls(version, [entry.key for entry in entries], backup_file.body(entries))


@dataclass(frozen=True)
class Backup:
    pieces: list[bytes]
    tables: int


def back_up(redis: Redis) -> Backup:
    """It writes nothing to the store, so it also works while writes are refused."""
    snapshot = redis.register_script(lua("snapshot"))
    copies = {
        owner: _Copy.of(owner, _entries(snapshot(its_keys)[0]))
        for owner, its_keys in keys_by_owner(redis).items()
    }
    copied = {
        owner: {"version": copy.version, "keys": dict.fromkeys(copy.keys, True)}
        for owner, copy in copies.items()
    }
    rest, stale = snapshot([], [json.dumps(copied)])
    for owner in stale:
        del copies[owner.decode()]
    by_owner = defaultdict(list)
    for entry in _entries(rest):
        by_owner[owner_of(entry.key)].append(entry)
    copies |= {owner: _Copy.of(owner, entries) for owner, entries in by_owner.items()}

    pieces = [
        backup_file.header(Clock(redis).now()),
        *(copy.packed for copy in copies.values()),
        backup_file.trailer(sum(len(copy.keys) for copy in copies.values())),
    ]
    return Backup(
        pieces, sum(fnmatchcase(key, keys.about("*")) for copy in copies.values() for key in copy.keys)
    )


def _entries(answer: Any) -> list[Entry]:
    return [Entry(*entry) for entry in sorted(as_text(answer))]
