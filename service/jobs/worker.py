"""One RQ worker process, and the job that it runs."""

import logging
import os
import threading
import time

from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from events.errors import Damaged, NotFound
from service.context import Context
from service.jobs.dispatcher import dispatch
from service.jobs.patient_worker import PatientWorker
from service.jobs.queues import QUEUES
from service.model.schedules import SCHEDULES
from service.settings import Settings
from service.store import keys
from service.store.connection import connect
from service.store.indexes import schedule_writes

log = logging.getLogger(__name__)


class Worker(PatientWorker):
    """Runs jobs in its own process, which keeps its folded tables from one job to the next."""

    ctx: Context


def work(settings: Settings, queue_name: str) -> None:
    os.nice(QUEUES[queue_name].niceness)
    Worker.ctx = ctx = Context(settings)
    ctx.tally.keep_reporting()
    names = [*QUEUES[queue_name].serves_first, queue_name]
    for name in names:
        queue = Queue(name, ctx.redis, serializer=JSONSerializer)
        threading.Thread(target=dispatch, args=(queue, attend, ctx), daemon=True).start()
    # RQ lengthens its connection's timeouts to wait for jobs, so it gets one of its own.
    worker = Worker(names, connection=connect(settings.redis_url), serializer=JSONSerializer)
    worker.work(logging_level="WARNING")


def attend(queue_name: str, table_ids: list[str]) -> None:
    """The job: does a queue's work for each of these tables. One failure does not hold up the rest."""
    for table_id in table_ids:
        try:
            _attend_to(Worker.ctx, queue_name, table_id)
        except (NotFound, Damaged) as error:
            log.warning("dropping %s work: %s", queue_name, error)
            Worker.ctx.redis.zrem(keys.due(queue_name), table_id)
        except RedisError as error:
            # Only the kind: the text of a Redis error can quote the command that failed.
            log.warning("%s work waits for the store: %s", queue_name, type(error).__name__)
            return
        except Exception:
            log.exception("%s work failed, and will come round again", queue_name)


def _attend_to(ctx: Context, queue_name: str, table_id: str) -> None:
    work, due_for, store = QUEUES[queue_name], SCHEDULES[queue_name].due, ctx.store
    if work.early_ms and due_for and (due := due_for(store.load(table_id))):
        left_ms = due - ctx.clock.now()
        # If it is much further off, the table has changed since it was handed out.
        if 0 < left_ms <= 2 * work.early_ms:
            time.sleep(left_ms / 1000)
    changed = work.job(ctx, table_id)
    # A change reschedules the table as it is stored. Without one, the lease has to be put right.
    if due_for and not changed:
        stored = store.load(table_id)
        store.write_if_unchanged(stored, schedule_writes(queue_name, stored))
