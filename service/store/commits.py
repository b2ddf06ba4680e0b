"""The one way to write to a table. Commits that come together share a call to Redis, and so an fsync."""

from collections.abc import Iterable, Sequence

import msgspec
from redis import Redis, RedisError

from events.chain import Event
from service.model.ids import new_id
from service.store import keys
from service.store.batches import Batches
from service.store.entries import entry_of
from service.store.writes import Guard, Write, lua

ANY_REVISION = "*"
GUARD_FAILED = -1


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
    guards: Sequence[Guard]
    announce: bool


Prepared = tuple[Commit, list[bytes]]
"""With the entries that it adds to its stream."""


def prepared(
    table_id: str,
    writes: Iterable[Write],
    last_hash: str = "",
    revision: str = ANY_REVISION,
    key: str = "",
    events: Sequence[Event] = (),
    guards: Sequence[Guard] = (),
    announce: bool = True,
) -> Prepared:
    """An empty `last_hash` accepts any; an empty `revision` demands that there is no such table yet.

    `key` is an idempotency key that must be unused.
    """
    places = keys.events(table_id), keys.about(table_id), keys.idempotency(table_id)
    words, seqs = [[*map(str, write)] for write in writes], [event.seq for event in events]
    commit = Commit(table_id, *places, last_hash, revision, key, seqs, words, guards, announce)
    return commit, [*map(entry_of, events)]


class Commits:
    def __init__(self, redis: Redis) -> None:
        self.origin = new_id(8)
        """Tells this process's announcements from those of others."""
        self._script = redis.register_script(lua("commit"))
        self._batches = Batches(self.send)

    def run(self, commit: Prepared) -> int | None:
        """The table's new version. Nothing was written if it is GUARD_FAILED, or None for another table."""
        answer = self._batches.submit(commit)
        if isinstance(answer, RedisError):
            raise answer
        return answer

    def send(self, batch: list[Prepared]) -> list[int | RedisError | None]:
        """In order and at one instant: nobody reads between them, and a crash keeps all or none."""
        commits = msgspec.json.encode([commit for commit, _ in batch])
        entries = [entry for _, entries in batch for entry in entries]
        answers: list[int | RedisError | None] = self._script(
            args=[keys.CHANGES, self.origin, commits, *entries]
        )
        return answers
