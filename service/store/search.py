"""Reads the library's index."""

from collections.abc import Iterator, Sequence
from itertools import count

import msgspec
from redis import Redis

from service.store import keys
from service.store.library import Entry, searchable, tag
from service.store.writes import lua

STRETCH = 1000
_decode = msgspec.json.Decoder(Entry).decode


class LibraryIndex:
    def __init__(self, redis: Redis) -> None:
        self._redis, self._sift = redis, redis.register_script(lua("library"))

    def matches(
        self,
        name: str,
        game: str | None,
        with_notes: bool,
        tags: Sequence[str],
        span: tuple[int | None, int | None],
    ) -> Iterator[str]:
        """The games that ended within `span`, have one of `tags`, and each word of `name` in some name.

        Those that have the words whole come first, and otherwise the newest.
        """
        earliest, latest = span
        ended: list[str | int] = [
            "+inf" if latest is None else latest,
            "-inf" if earliest is None else earliest,
        ]
        wanted: list[str | int] = [
            searchable(name),
            tag(game) if game else "",
            int(with_notes),
            *map(tag, tags),
        ]
        # A game that ends meanwhile pushes the others one place on, so some come twice.
        seen: set[bytes] = set()
        later: dict[bytes, None] = {}
        for skipped in count(0, STRETCH):
            looked_at, whole, partly = self._sift(
                [keys.LIBRARY, keys.LIBRARY_SEARCH, keys.ANNOTATED], [*ended, skipped, STRETCH, *wanted]
            )
            yield from (table_id.decode() for table_id in whole if table_id not in seen)
            seen.update(whole)
            later |= dict.fromkeys(partly)
            if looked_at < STRETCH:
                break
        yield from (table_id.decode() for table_id in later if table_id not in seen)

    def entries(self, ids: list[str]) -> tuple[list[Entry], set[str]]:
        """These games, and the ids of those that have shared notes."""
        if not ids:
            return [], set()
        with self._redis.pipeline(transaction=False) as reading:
            reading.hmget(keys.LIBRARY_ENTRIES, ids)
            reading.zmscore(keys.ANNOTATED, ids)
            entries, noted = reading.execute()
        with_notes = {table_id for table_id, score in zip(ids, noted, strict=True) if score is not None}
        return [_decode(entry) for entry in entries if entry], with_notes
