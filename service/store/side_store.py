"""Whatever is kept beside the chain: people's words, which can be erased, and the server's own notes.

    chat = ctx.side_store.items(keys.chat(table_id), Line)
    ctx.side_store.write(table_id, [chat.append(line)], [chat.has_fewer_than(2000)])

What must be stored with a step goes in its Change instead.
"""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from redis import Redis

from events.errors import no_such_table
from service.store import aof_rewrite
from service.store.commits import GUARD_FAILED, Commits, prepared
from service.store.kinds import Items, Members, Named, Ranked, Value
from service.store.writes import Guard, Write

T = TypeVar("T")


class SideStore:
    def __init__(self, redis: Redis, commits: Commits, on_change: Callable[[str, int], None]) -> None:
        self._redis, self._commits, self._on_change = redis, commits, on_change

    def value(self, key: str, holds: type[T]) -> Value[T]:
        return Value(self._redis, key, holds)

    def items(self, key: str, holds: type[T]) -> Items[T]:
        return Items(self._redis, key, holds)

    def named(self, key: str, holds: type[T]) -> Named[T]:
        return Named(self._redis, key, holds)

    def members(self, key: str, holds: type[T]) -> Members[T]:
        return Members(self._redis, key, holds)

    def ranked(self, key: str) -> Ranked:
        return Ranked(self._redis, key, str)

    def write(
        self, table_id: str, writes: Iterable[Write], guards: Sequence[Guard] = (), announce: bool = True
    ) -> bool:
        """All or, if a guard fails, nothing. Unless announced, no page learns that anything was written."""
        version = self._commits.run(prepared(table_id, writes, guards=guards, announce=announce))
        if version is None:
            raise no_such_table()
        if announce and version != GUARD_FAILED:
            self._on_change(table_id, version)
        return version != GUARD_FAILED

    def announce(self, table_id: str) -> None:
        """Makes the table's pages look again."""
        self.write(table_id, [])

    def write_for_server(self, writes: Iterable[Write]) -> None:
        """What belongs to no one table."""
        with self._redis.pipeline() as transaction:
            for write in writes:
                transaction.execute_command(*write)  # type: ignore[no-untyped-call]
            transaction.execute()

    def schedule_aof_rewrite(self) -> None:
        """Call it after words have been erased, so that they leave the disk too."""
        aof_rewrite.schedule_aof_rewrite(self._redis)

    def resume_aof_rewrite(self) -> None:
        """After a restart, which may have cut it short."""
        aof_rewrite.resume_aof_rewrite(self._redis)
