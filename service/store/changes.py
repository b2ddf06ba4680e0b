"""Hearing that tables have changed."""

import time
from collections.abc import Callable, Sequence
from typing import NoReturn

import redis

from service.store import keys
from service.store.tables import TableStore


def listen(
    store: TableStore,
    hear: Callable[[str, int], None],
    begin: Callable[[], None],
    beat: Callable[[], None],
    seconds: float,
) -> NoReturn:
    """Gives `hear` each topic that another process changes, and its version, until the connection fails.

    `begin` is called as soon as nothing more can be missed, and `beat` then and every so many seconds.
    """
    with store.redis.pubsub() as changes:
        changes.subscribe(keys.CHANGES)
        if not changes.get_message(timeout=seconds):
            raise redis.TimeoutError("the subscription was not confirmed")
        begin()
        while True:
            beat()
            next_beat = time.monotonic() + seconds
            while (left := next_beat - time.monotonic()) > 0:
                message = changes.get_message(timeout=left)
                origin, *news = message["data"].decode().split() if message else [store.origin]
                if origin != store.origin:
                    for topic, version in zip(news[::2], news[1::2], strict=True):
                        hear(topic, int(version))


def versions(store: TableStore, table_ids: Sequence[str]) -> dict[str, int | None]:
    with store.redis.pipeline(transaction=False) as pipeline:
        for table_id in table_ids:
            pipeline.hget(keys.about(table_id), "pulse")
        found = pipeline.execute()
    return {table_id: version and int(version) for table_id, version in zip(table_ids, found, strict=True)}
