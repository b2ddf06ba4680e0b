"""The kinds of thing that a key can hold. Reading asks Redis; a change is a Write, for a commit to run.

Text is stored as it is, and anything else as JSON of the type given.
"""

from collections.abc import Iterator
from typing import Any, Generic, TypeVar

import msgspec
from redis import Redis

from events.canonical import canonical
from service.store.writes import Guard, Write

T = TypeVar("T")


class _Kind(Generic[T]):
    def __init__(self, redis: Redis, key: str, holds: type[T]) -> None:
        self._redis, self._key, self._holds = redis, key, holds

    def exists(self) -> bool:
        return bool(self._redis.exists(self._key))

    def is_absent(self) -> Guard:
        return Guard(("EXISTS", self._key), below=1)

    def delete(self) -> Write:
        return "DEL", self._key

    def expire(self, ms: int) -> Write:
        return "PEXPIRE", self._key, ms

    def _encoded(self, item: T) -> str:
        return item if isinstance(item, str) and self._holds is str else canonical(item).decode()

    def _decoded(self, raw: Any) -> T:
        item: T = raw.decode() if self._holds is str else msgspec.json.decode(raw, type=self._holds)
        return item


class Value(_Kind[T]):
    def get(self) -> T | None:
        raw = self._redis.get(self._key)
        return None if raw is None else self._decoded(raw)

    def put(self, item: T) -> Write:
        return "SET", self._key, self._encoded(item)

    def put_if_new(self, item: T) -> Write:
        return "SETNX", self._key, self._encoded(item)

    def is_still(self, item: T | None) -> Guard:
        return Guard(("GET", self._key), equals="" if item is None else self._encoded(item))


class Items(_Kind[T]):
    """A Redis list, oldest first."""

    def all(self) -> list[T]:
        return [*map(self._decoded, self._redis.lrange(self._key, 0, -1))]

    def last(self, count: int) -> list[T]:
        return [*map(self._decoded, self._redis.lrange(self._key, -count, -1))]

    def append(self, item: T) -> Write:
        return "RPUSH", self._key, self._encoded(item)

    def remove(self, item: T) -> Write:
        return "LREM", self._key, 1, self._encoded(item)

    def keep_last(self, count: int) -> Write:
        return "LTRIM", self._key, -count, -1

    def has_fewer_than(self, count: int) -> Guard:
        return Guard(("LLEN", self._key), below=count)


class Named(_Kind[T]):
    """A Redis hash."""

    def get(self, name: str | int) -> T | None:
        raw = self._redis.hget(self._key, str(name))
        return None if raw is None else self._decoded(raw)

    def all(self) -> dict[str, T]:
        return {text(name): self._decoded(raw) for name, raw in self._redis.hgetall(self._key).items()}

    def scan(self) -> Iterator[T]:
        """A few at a time, for a big one. What changes meanwhile may be missed, or come twice."""
        return (self._decoded(raw) for _, raw in self._redis.hscan_iter(self._key, count=100))

    def names(self) -> list[str]:
        return [*map(text, self._redis.hkeys(self._key))]

    def count(self) -> int:
        return self._redis.hlen(self._key)

    def put(self, name: str | int, item: T) -> Write:
        return "HSET", self._key, name, self._encoded(item)

    def put_if_new(self, name: str | int, item: T) -> Write:
        return "HSETNX", self._key, name, self._encoded(item)

    def remove(self, name: str | int) -> Write:
        return "HDEL", self._key, name

    def is_still(self, name: str, item: T | None) -> Guard:
        return Guard(("HGET", self._key, name), equals="" if item is None else self._encoded(item))


class Members(_Kind[T]):
    """A Redis set."""

    def all(self) -> set[T]:
        return {*map(self._decoded, self._redis.smembers(self._key))}

    def has(self, item: T) -> bool:
        return bool(self._redis.sismember(self._key, self._encoded(item)))

    def add(self, item: T) -> Write:
        return "SADD", self._key, self._encoded(item)

    def remove(self, item: T) -> Write:
        return "SREM", self._key, self._encoded(item)


class Ranked(_Kind[str]):
    """A Redis sorted set. The score is usually a time."""

    def newest(self, count: int, skipping: int = 0) -> list[str]:
        return [*map(text, self._redis.zrevrange(self._key, skipping, skipping + count - 1))]

    def since(self, score: int) -> list[str]:
        return [*map(text, self._redis.zrangebyscore(self._key, score, "+inf"))]

    def scores(self) -> dict[str, int]:
        """Lowest first."""
        scored: Any = self._redis.zrange(self._key, 0, -1, withscores=True)
        return {text(name): int(score) for name, score in scored}

    def lowest_score(self) -> int | None:
        first: Any = self._redis.zrange(self._key, 0, 0, withscores=True)
        return int(first[0][1]) if first else None

    def has(self, name: str) -> bool:
        return self._redis.zscore(self._key, name) is not None

    def count(self, until: int | None = None) -> int:
        return self._redis.zcount(self._key, "-inf", "+inf" if until is None else until)

    def add(self, name: str, score: int) -> Write:
        return "ZADD", self._key, score, name

    def remove(self, name: str) -> Write:
        return "ZREM", self._key, name


def text(answer: Any) -> str:
    """The client's types allow for text, but this one always answers in bytes."""
    decoded: str = answer.decode()
    return decoded
