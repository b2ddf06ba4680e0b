"""One RQ worker process, and the job that it runs."""

import logging
import threading
import time
from pkgutil import resolve_name

from redis import RedisError
from rq import Queue
from rq.serializers import JSONSerializer

from service.connection import connect
from service.dispatcher import dispatch
from service.hosting.patient_worker import PatientWorker
from service.problems import Damaged, NotFound
from service.queues import QUEUES
from service.settings import Settings
from service.store import keys
from service.store.indexes import schedule_writes
from service.timeglas import Timeglas

log = logging.getLogger(__name__)


class Worker(PatientWorker):
    """Runs jobs in its own process, which keeps its folded tables from one job to the next."""

    timeglas: Timeglas


def work(settings: Settings, queue_name: str) -> None:
    Worker.timeglas = timeglas = Timeglas(settings)
    timeglas.tally.keep_reporting()
    names = [*QUEUES[queue_name].serves_first, queue_name]
    for name in names:
        resolve_name(QUEUES[name].job)  # Imported now, so that the first job is not late for it.
        queue = Queue(name, timeglas.redis, serializer=JSONSerializer)
        threading.Thread(target=dispatch, args=(queue, settings), daemon=True).start()
    # RQ lengthens its connection's timeouts to wait for jobs, so it gets one of its own.
    worker = Worker(names, connection=connect(settings.redis_url), serializer=JSONSerializer)
    worker.work(logging_level="WARNING")


def attend(queue_name: str, table_ids: list[str]) -> None:
    """The job: does a queue's work for each of these tables. One failure does not hold up the rest."""
    for table_id in table_ids:
        try:
            _attend_to(Worker.timeglas, queue_name, table_id)
        except (NotFound, Damaged) as error:
            log.warning("dropping %s work: %s", queue_name, error)
            Worker.timeglas.redis.zrem(keys.due(queue_name), table_id)
        except RedisError as error:
            # Only the kind: the text of a Redis error can quote the command that failed.
            log.warning("%s work waits for the store: %s", queue_name, type(error).__name__)
            return
        except Exception:
            log.exception("%s work failed, and will come round again", queue_name)


def _attend_to(timeglas: Timeglas, queue_name: str, table_id: str) -> None:
    work, store = QUEUES[queue_name], timeglas.store
    if work.early_ms and work.due and (due := work.due(store.load(table_id))):
        left_ms = due - timeglas.clock.now()
        # If it is much further off, the table has changed since it was handed out.
        if 0 < left_ms <= 2 * work.early_ms:
            time.sleep(left_ms / 1000)
    stored = resolve_name(work.job)(timeglas, table_id)
    # A change reschedules the table as it is stored. Without one, the lease has to be put right.
    if work.due and not stored:
        sitting = store.load(table_id)
        store.write_quietly(sitting, schedule_writes(queue_name, sitting))
