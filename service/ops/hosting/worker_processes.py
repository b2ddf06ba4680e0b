"""The workers, as forks of one process: `python -m` this module.

Forks share the memory of the code, which is most of a worker's, and start at once. So that forking is safe,
this process has no threads and no connections.
"""

import gc
import signal
import sys
from collections.abc import Callable
from functools import partial
from multiprocessing.context import ForkProcess

from service.jobs.queues import QUEUES
from service.jobs.worker import work
from service.monitoring import logs
from service.ops.hosting.child import Child, stop_all
from service.ops.hosting.supervisor import supervise
from service.settings import Settings

STOP_SECONDS = 1.1


class _Forked(ForkProcess):
    """Answers as `subprocess.Popen` does."""

    def poll(self) -> int | None:
        return self.exitcode

    def wait(self) -> None:
        self.join()


class Fork(Child):
    """It stays in its parent's process group, whose tether ends it too."""

    def __init__(self, name: str, run: Callable[[], None]) -> None:
        super().__init__(name, command=())
        self._run = run

    def _spawn(self) -> None:
        fork = _Forked(target=self._begin)
        fork.start()
        self._process = fork

    def _begin(self) -> None:
        signal.set_wakeup_fd(-1)
        for number in (signal.SIGTERM, signal.SIGCHLD):
            signal.signal(number, signal.SIG_DFL)
        try:
            self._run()
        except Exception as error:
            # multiprocessing would print the error's text, which may quote a secret.
            sys.excepthook(type(error), error, error.__traceback__)
            sys.exit(1)


def main() -> None:
    queues = [name for name, queue in QUEUES.items() for _ in range(queue.workers)]
    settings = Settings.from_environment()
    logs.configure(settings.log_format)
    forks = [Fork(f"The {queue} worker", partial(work, settings, queue)) for queue in queues]
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    # The collector writes to every object that it walks, which would give each fork its own copy.
    gc.freeze()
    try:
        for fork in forks:
            fork.start()
        supervise(forks)
    finally:
        stop_all(forks, grace_seconds=STOP_SECONDS)


if __name__ == "__main__":
    main()
