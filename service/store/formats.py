"""Which format a store's data has. Data folders and backups carry the same number."""

from redis import Redis

from service.store import keys

FORMAT_VERSION = 3
"""Raise it together with `migrate`, in service/ops/upkeep/migrating.py."""
LAST_UNMARKED = 2
"""The releases up to this format wrote no number in the store."""


def stored_format(redis: Redis, unmarked: int = LAST_UNMARKED) -> int:
    """The format that all of the data has reached."""
    return int(redis.get(keys.FORMAT) or min(unmarked, LAST_UNMARKED))


def newest_format(redis: Redis, unmarked: int = LAST_UNMARKED) -> int:
    """The format that a reader must know, which during a migration is the one it leads to."""
    return int(redis.get(keys.MIGRATING) or stored_format(redis, unmarked))


def mark_migrating(redis: Redis, unmarked: int) -> None:
    redis.mset({keys.FORMAT: stored_format(redis, unmarked), keys.MIGRATING: FORMAT_VERSION})


def mark_current(redis: Redis) -> None:
    with redis.pipeline() as transaction:
        transaction.set(keys.FORMAT, FORMAT_VERSION)
        transaction.delete(keys.MIGRATING)
        transaction.execute()
