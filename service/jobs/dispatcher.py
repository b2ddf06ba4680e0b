"""Moves due work from a sorted set on to an RQ queue. RQ's own scheduler counts only whole seconds."""

import logging
import time
from collections.abc import Callable
from typing import NoReturn

from redis import RedisError
from rq import Queue

from service.context import Context
from service.jobs.queues import QUEUES
from service.store import keys
from service.store.indexes import WAKE_WITHIN_MS
from service.store.writes import lua

BACKLOG_MS = 5
"""How soon to look again while work is due but the last job has not been taken."""
RETRY_SECONDS = 0.2
JOB_SECONDS = 600

Job = Callable[[str, list[str]], None]
"""Given the queue's name and some tables' ids."""

log = logging.getLogger(__name__)


def dispatch(queue: Queue, job: Job, ctx: Context) -> NoReturn:
    while True:
        try:
            _dispatch_while_connected(queue, job, ctx)
        except RedisError as error:
            log.debug("dispatching %s waits for Redis: %s", queue.name, error)
            time.sleep(RETRY_SECONDS)


def _dispatch_while_connected(queue: Queue, job: Job, ctx: Context) -> NoReturn:
    work, due, redis = QUEUES[queue.name], keys.due(queue.name), queue.connection
    claim = redis.register_script(lua("claim"))
    after_ms = work.wait_ms(ctx.settings) if work.wait_ms else -work.early_ms
    with redis.pubsub() as wakes:
        wakes.subscribe(due)
        while True:
            terms = [ctx.clock.now() - after_ms, work.lease_ms, work.batch]
            soonest, *table_ids = claim([due, queue.key], terms)
            if table_ids:
                arguments = (queue.name, [table_id.decode() for table_id in table_ids])
                queue.enqueue_call(job, arguments, timeout=JOB_SECONDS, ttl=JOB_SECONDS, failure_ttl=3600)
            wait_ms = float(soonest or "inf") + after_ms - ctx.clock.now()
            timeout = min(wait_ms if wait_ms > 0 else BACKLOG_MS, WAKE_WITHIN_MS // 2) / 1000
            while wakes.get_message(timeout=timeout):
                timeout = 0
