"""Where notes, or variations, are kept. Private ones have a key for each author, which nobody else opens."""

import secrets
import threading
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from cachetools import TTLCache

from events.people.caller import Caller
from service.context import Context
from service.model.stored_table import StoredTable
from service.review.authored import Authored
from service.slices import in_slices
from service.store import keys
from service.store.kinds import Members, Named
from service.store.retry import retry
from service.store.writes import Guard, Write

T = TypeVar("T", bound=Authored)
R = TypeVar("R")

CACHED_ITEMS = 10_000
CACHED_SECONDS = 120

# Every step of a drag reads them all. There is one entry a key, so an erased word is not kept beside the new.
_read: TTLCache[tuple[Context, str], tuple[object, Sequence[Any]]] = TTLCache(
    CACHED_ITEMS, CACHED_SECONDS, getsizeof=lambda entry: 1 + len(entry[1])
)
_reading = threading.Lock()


@dataclass(frozen=True)
class ItemStore(Generic[T]):
    holds: type[T]
    shared_key: Callable[[str], str]
    private_key: Callable[[str, str], str]
    withdrawn_key: Callable[[str], str]

    def shared(self, ctx: Context, table_id: str) -> Named[T]:
        return ctx.side_store.named(self.shared_key(table_id), self.holds)

    def withdrawn(self, ctx: Context, table_id: str) -> Members[str]:
        return ctx.side_store.members(self.withdrawn_key(table_id), str)

    def all_for(self, ctx: Context, stored: StoredTable, caller: Caller) -> list[T]:
        """The shared ones and the caller's private ones, by move and then by age."""
        stamp = stored.roster_revision, _about(ctx, stored.id).get("notes")
        homes = [self.shared_key(stored.id), *(self.private_key(stored.id, h) for h in caller.token_hashes)]
        found = {item.id: item for key in homes for item in self._cached(ctx, key, stamp)}
        return sorted(found.values(), key=lambda item: (item.seq, item.at, item.id))

    def visible(self, ctx: Context, stored: StoredTable, caller: Caller) -> list[T]:
        return readable(self.all_for(ctx, stored, caller), stored, caller)

    def swap_writes(self, ctx: Context, table_id: str, old: T | None, new: T | None) -> list[Write]:
        writes = [self._hash_of(ctx, table_id, old).remove(old.id)] if old else []
        if old and not old.private and (not new or new.private):
            writes.append(self.withdrawn(ctx, table_id).add(old.id))
        return [*writes, self._hash_of(ctx, table_id, new).put(new.id, new)] if new else writes

    def _hash_of(self, ctx: Context, table_id: str, item: T) -> Named[T]:
        if item.private:
            return ctx.side_store.named(self.private_key(table_id, item.token_hash), self.holds)
        return self.shared(ctx, table_id)

    def _cached(self, ctx: Context, key: str, stamp: object) -> Sequence[T]:
        with _reading:
            known = _read.get((ctx, key))
        if not known or known[0] != stamp:
            known = stamp, list(in_slices(ctx.side_store.named(key, self.holds).scan()))
            with _reading:
                _read[ctx, key] = known
        return known[1]


def readable(items: Iterable[T], stored: StoredTable, caller: Caller) -> list[T]:
    """Until the game ends, everything is its writer's alone: it could give a secret away."""
    if stored.table.has_ended:
        return list(items)
    own = (item for item in items if item.token_hash in caller.token_hashes)
    return [item for item in own if item.player not in caller.covered]


def revision(ctx: Context, table_id: str) -> tuple[Guard, Write]:
    """An optimistic lock; get it before reading. It is separate from the table's, so it delays no move."""
    about = _about(ctx, table_id)
    return about.is_still("notes", about.get("notes")), revised(ctx, table_id)


def revised(ctx: Context, table_id: str) -> Write:
    """Goes with every write to an item store. Not a count, which a failover could make come round again."""
    return _about(ctx, table_id).put("notes", secrets.randbits(48))


def write_optimistically(ctx: Context, table_id: str, decide: Callable[[], tuple[R, list[Write], bool]]) -> R:
    """Retries `decide` until it wins the lock. It gives a result, writes, and whether to announce them.

    Waking other people's pages for anything private would tell them when it was written.
    """

    def attempt() -> tuple[R] | None:
        unchanged, changed = revision(ctx, table_id)
        result, writes, is_public = decide()
        if writes and not ctx.side_store.write(table_id, [*writes, changed], [unchanged], announce=is_public):
            return None
        return (result,)

    return retry(attempt)[0]


def _about(ctx: Context, table_id: str) -> Named[int]:
    return ctx.side_store.named(keys.about(table_id), int)
