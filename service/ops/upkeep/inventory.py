"""What is in a store, found from its keys rather than from any index."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TypeVar

from redis import Redis

from service.store import keys
from service.store.writes import Write

T = TypeVar("T")

_OWNED_KEY = re.compile(r"timeglas:[a-z]+:\{(.+?)\}:")
"""The same pattern as in snapshot.lua."""
_MEMBERS = {"zset": ("ZSCAN", "ZREM"), "hash": ("HSCAN", "HDEL"), "set": ("SSCAN", "SREM")}


def batches(things: Sequence[T], size: int = 500) -> Iterator[Sequence[T]]:
    return (things[start : start + size] for start in range(0, len(things), size))


def matching(redis: Redis, pattern: str, kind: str | None = None) -> list[str]:
    return sorted({key.decode() for key in redis.scan_iter(pattern, count=1000, _type=kind)})


def is_empty(redis: Redis) -> bool:
    """Whether the store has no key but the format marker."""
    return all(key == keys.FORMAT.encode() for key in redis.scan_iter(keys.EVERYTHING, count=1000))


def owner_of(key: str) -> str:
    """How the keys of its table or tournament begin, or "" if it belongs to the whole server."""
    found = _OWNED_KEY.match(key)
    return found[0] if found else ""


def table_ids(redis: Redis) -> list[str]:
    return _ids_in(matching(redis, keys.about("*")))


def tournament_ids(redis: Redis) -> list[str]:
    return _ids_in(matching(redis, keys.tournament_about("*")))


def id_in(key: str) -> str:
    """The id of the key's table or tournament, or "" if it belongs to the whole server."""
    found = _OWNED_KEY.match(key)
    return found[1] if found else ""


def _ids_in(owned_keys: list[str]) -> list[str]:
    return [*filter(None, map(id_in, owned_keys))]


def keys_by_owner(redis: Redis) -> dict[str, list[str]]:
    found = defaultdict(list)
    for key in matching(redis, keys.EVERYTHING):
        if owner := owner_of(key):
            found[owner].append(key)
    return found


def index_removals(redis: Redis, table_id: str = "*") -> dict[str, list[Write]]:
    """For each table or tournament that an index names, the writes that take it out of every one."""
    removals: dict[str, list[Write]] = defaultdict(list)
    for kind, (scan, remove) in _MEMBERS.items():
        for batch in batches(matching(redis, keys.index("*"), kind)):
            cursors = dict.fromkeys(batch, 0)
            while cursors:
                with redis.pipeline(transaction=False) as pipeline:
                    for key, cursor in cursors.items():
                        pipeline.execute_command(scan, key, cursor, "MATCH", table_id, "COUNT", 1000)  # type: ignore[no-untyped-call]
                    pages = dict(zip(cursors, pipeline.execute(), strict=True))
                for key, (_, members) in pages.items():
                    for member in members:
                        named = (member[0] if kind == "zset" else member).decode()
                        removals[named].append((remove, key, named))
                cursors = {key: cursor for key, (cursor, _) in pages.items() if cursor}
    return removals


def write_all(redis: Redis, writes: Sequence[Write]) -> None:
    """Atomically. Unlike a transaction, a script that begins by deleting runs even when memory is full."""
    script = "for _, write in ipairs(cjson.decode(ARGV[1])) do redis.call(unpack(write)) end"
    redis.eval(script, 0, json.dumps([[str(word) for word in write] for write in writes]))
