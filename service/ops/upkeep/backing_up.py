"""Copies a running store: a table at a time, and then, at one instant, whatever has changed meanwhile."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from redis import Redis

from service.ops.upkeep import backup_file
from service.ops.upkeep.backup_file import Entry, as_text
from service.ops.upkeep.inventory import keys_by_table, table_of
from service.store import keys
from service.store.clock import Clock
from service.store.writes import lua


@dataclass(frozen=True)
class _Copy:
    version: str
    keys: list[str]
    packed: bytes

    @classmethod
    def of(cls, table_id: str, entries: Sequence[Entry]) -> "_Copy":
        about = next((entry.value for entry in entries if entry.key == keys.about(table_id)), [])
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
        table_id: _Copy.of(table_id, _entries(snapshot(table_keys)[0]))
        for table_id, table_keys in keys_by_table(redis).items()
    }
    copied = {
        table_id: {"version": copy.version, "keys": dict.fromkeys(copy.keys, True)}
        for table_id, copy in copies.items()
    }
    rest, stale = snapshot([], [json.dumps(copied)])
    for table_id in stale:
        del copies[table_id.decode()]
    by_table = defaultdict(list)
    for entry in _entries(rest):
        by_table[table_of(entry.key)].append(entry)
    copies |= {table_id: _Copy.of(table_id, entries) for table_id, entries in by_table.items()}

    pieces = [
        backup_file.header(Clock(redis).now()),
        *(copy.packed for copy in copies.values()),
        backup_file.trailer(sum(len(copy.keys) for copy in copies.values())),
    ]
    return Backup(pieces, sum(keys.about(table_id) in copy.keys for table_id, copy in copies.items()))


def _entries(answer: Any) -> list[Entry]:
    return [Entry(*entry) for entry in sorted(as_text(answer))]
