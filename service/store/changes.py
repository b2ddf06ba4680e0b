"""Hearing that tables have changed."""

import time
from collections.abc import Callable, Sequence
from typing import NoReturn

from service.store import keys
from service.store.tables import TableStore


def listen(
    store: TableStore, hear: Callable[[str, int], None], beat: Callable[[], None], seconds: float
) -> NoReturn:
    """Gives `hear` each table that another process changes, and its version, until the connection fails.

    `beat` is called as soon as nothing more can be missed, and again every so many seconds.
    """
    with store.redis.pubsub(ignore_subscribe_messages=True) as changes:
        changes.subscribe(keys.CHANGES)
        while True:
            beat()
            next_beat = time.monotonic() + seconds
            while (left := next_beat - time.monotonic()) > 0:
                message = changes.get_message(timeout=left)
                origin, *news = message["data"].decode().split() if message else [store.origin]
                if origin != store.origin:
                    for table_id, version in zip(news[::2], news[1::2], strict=True):
                        hear(table_id, int(version))


def versions(store: TableStore, table_ids: Sequence[str]) -> dict[str, int | None]:
    with store.redis.pipeline(transaction=False) as pipeline:
        for table_id in table_ids:
            pipeline.hget(keys.about(table_id), "pulse")
        found = pipeline.execute()
    return {table_id: version and int(version) for table_id, version in zip(table_ids, found, strict=True)}
