"""Redis does one thing at a time, so a long table is written in parts, under temporary keys.

One short commit then renames them. If that never comes, they expire.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

from redis import Redis

from service.model.ids import new_id
from service.model.stored_table import StoredTable
from service.store import keys
from service.store.entries import entry_of
from service.store.writes import Guard, Write

T = TypeVar("T")

PART_BYTES = 100_000
EXPIRY_MS = 600_000


@contextmanager
def staged(
    redis: Redis, stored: StoredTable, writes: Iterable[Write]
) -> Iterator[tuple[list[Write], list[Guard]]]:
    """Writes a new table's events and side data. Yields the writes and guards for its final commit."""
    stream, attempt = keys.events(stored.id), new_id(8)
    ahead: list[tuple[Any, ...]] = [
        ("XADD", stream, f"{event.seq}-0", "event", entry_of(event)) for event in stored.history.events
    ]
    left: list[Write] = []
    for write in writes:
        is_side_key = str(write[1]).startswith(keys.table(stored.id, "")) and write[1] != keys.about(
            stored.id
        )
        (ahead if is_side_key else left).append(write)
    names = {write[1]: keys.staged(attempt, write[1]) for write in ahead}

    for part in in_parts(ahead):
        with redis.pipeline() as transaction:
            for command, key, *words in part:
                transaction.execute_command(command, names[key], *words)  # type: ignore[no-untyped-call]
            for name in names.values():
                transaction.pexpire(name, EXPIRY_MS)
            transaction.execute()
    renaming: list[Write] = [
        write for key, name in names.items() for write in (("RENAME", name, key), ("PERSIST", key))
    ]
    yield [*renaming, *left], [Guard(("EXISTS", *names.values()), equals=str(len(names)))]
    redis.unlink(*names.values())


def in_parts(writes: Iterable[T]) -> Iterator[list[T]]:
    """Each is little enough for Redis to write, and sync, between two moves."""
    part, size = [], 0
    for write in writes:
        part.append(write)
        size += len(repr(write))
        if size >= PART_BYTES:
            yield part
            part, size = [], 0
    if part:
        yield part
