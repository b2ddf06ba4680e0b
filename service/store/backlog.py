"""Apart from the tables' store, so that only the workers load RQ."""

from rq import Queue

from service.store import keys
from service.store.tables import TableStore


def backlog(store: TableStore, queue: str, now: int) -> int:
    """How many tables wait for a queue's worker."""
    return Queue(queue, store.redis).count + store.redis.zcount(keys.due(queue), "-inf", now)
