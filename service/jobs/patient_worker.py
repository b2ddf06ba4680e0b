"""An RQ worker that sits out any failure of Redis, and is back at work within a tenth of a second.

RQ's own waits a second or more after a lost connection, and quits when a write is refused. Its books may be
left wrong here: nothing rests on them, since lost work comes round again on its lease.
"""

import os
import socket
import threading
import time
from contextlib import suppress
from typing import Any

from redis import RedisError
from rq import Queue, SimpleWorker
from rq.exceptions import DequeueTimeout, StopRequested
from rq.job import Job
from rq.timeouts import JobTimeoutException

RETRY_SECONDS = 0.1
STOP_SECONDS = 1.0
HEARTBEAT_SECONDS = 30


class PatientWorker(SimpleWorker):
    def __init__(self, *arguments: Any, **options: Any) -> None:
        # Preparing asks Redis for the worker's address, and so would fail while Redis is away.
        super().__init__(*arguments, **options, prepare_for_work=False)  # type: ignore[misc]
        self.hostname, self.pid = socket.gethostname(), os.getpid()
        self._next_heartbeat = 0.0

    def dequeue_job_and_maintain_ttl(
        self, timeout: int | None, max_idle_time: int | None = None
    ) -> tuple[Job, Queue] | None:
        while True:
            try:
                self.heartbeat()
                return self.queue_class.dequeue_any(
                    self.queues, timeout, connection=self.connection, serializer=self.serializer
                )
            except DequeueTimeout:
                self.run_maintenance_tasks()
            except RedisError:
                time.sleep(RETRY_SECONDS)

    def request_stop(self, signum: int, frame: Any) -> None:
        """RQ stops by raising into whatever is running, which can swallow it. A job is safe to lose."""
        backstop = threading.Timer(STOP_SECONDS, os._exit, [0])
        backstop.daemon = True
        backstop.start()
        try:
            super().request_stop(signum, frame)  # type: ignore[no-untyped-call]
        except StopRequested:
            # That is an Exception, which a job would log as its own failure.
            raise SystemExit(0) from None

    def execute_job(self, job: Job, queue: Queue) -> None:
        """With one write, afterwards. RQ's own records each stage of a job, and every write is a sync."""
        try:
            with self.death_penalty_class(job.timeout or queue.DEFAULT_TIMEOUT, JobTimeoutException):
                job.perform()
        except Exception:
            self.log.exception("a job of %s failed", queue.name)
        with suppress(RedisError), self.connection.pipeline() as writes:
            job.delete(writes, remove_from_queue=False)
            writes.lrem(queue.intermediate_queue_key, 1, job.id)
            writes.execute()

    def heartbeat(self, *arguments: Any, **options: Any) -> None:
        """RQ asks for one round every job."""
        if time.monotonic() >= self._next_heartbeat:
            with suppress(RedisError), self.connection.pipeline() as writes:
                super().heartbeat(pipeline=writes)
                writes.execute()
                self._next_heartbeat = time.monotonic() + HEARTBEAT_SECONDS

    def run_maintenance_tasks(self) -> None:
        with suppress(RedisError):
            super().run_maintenance_tasks()  # type: ignore[no-untyped-call]

    def bootstrap(self, *arguments: Any, **options: Any) -> None:
        with suppress(RedisError):
            super().bootstrap(*arguments, **options)

    def teardown(self) -> None:
        with suppress(RedisError):
            super().teardown()  # type: ignore[no-untyped-call]

    def subscribe(self) -> None:
        """Timeglas sends its workers no commands."""

    def check_for_suspension(self, burst: bool) -> None:
        """Nor does it suspend them."""
