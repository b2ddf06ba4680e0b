"""The one way to write to a table. Commits that come together share a call to Redis, and so an fsync."""

from collections.abc import Iterable, Sequence
from functools import lru_cache

import msgspec
from redis import Redis, RedisError

from events.chain import Event
from service import crowd
from service.store import keys
from service.store.batches import Batches
from service.store.entries import entry_of
from service.store.writes import Write, lua

ANY_REVISION = "*"


class Commit(msgspec.Struct, gc=False):
    table: str
    stream: str
    about: str
    keys: str
    last_hash: str
    revision: str
    key: str
    seqs: list[int]
    writes: list[list[str]]
    announce: bool


@lru_cache(1024)
def _keys_of(table_id: str) -> tuple[str, ...]:
    return tuple(keys.table(table_id, part) for part in ("events", "about", "keys"))


class Commits:
    def __init__(self, redis: Redis, origin: str) -> None:
        script = redis.register_script(lua("commit"))

        def send(batch: list[tuple[bytes, list[bytes]]]) -> list[int | RedisError | None]:
            crowd.count(len(batch))
            commits = b"[%b]" % b",".join(commit for commit, _ in batch)
            entries = [entry for _, entries in batch for entry in entries]
            answers: list[int | RedisError | None] = script(args=[keys.CHANGES, origin, commits, *entries])
            return answers

        self._batches = Batches(send)

    def run(
        self,
        table_id: str,
        writes: Iterable[Write],
        last_hash: str = "",
        revision: str = ANY_REVISION,
        key: str = "",
        events: Sequence[Event] = (),
        announce: bool = True,
    ) -> int | None:
        """The table's new pulse, or None if it is not as expected and nothing was written.

        An empty `last_hash` accepts any; an empty `revision` demands that there is no such table yet.
        `key` is an idempotency key that must be unused.
        """
        stream, about, used = _keys_of(table_id)
        words = [[*map(str, write)] for write in writes]
        seqs = [event.seq for event in events]
        commit = Commit(table_id, stream, about, used, last_hash, revision, key, seqs, words, announce)
        answer = self._batches.submit((msgspec.json.encode(commit), [*map(entry_of, events)]))
        if isinstance(answer, RedisError):
            raise answer
        return answer
