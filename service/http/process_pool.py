"""Runs long work that a request waits for in a process of its own, so that no move waits with it.

Not in slices, since parsing or signing megabytes is one call. Not through RQ, since the file would be synced
to Redis's disk ahead of moves, and stay there; and a web process must answer with no worker running.
"""

import os
import pickle
import queue
import socket
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable
from contextlib import suppress
from functools import lru_cache
from io import BufferedRWPair
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, TypeVar

import service
from events.errors import Unavailable
from events.refusal import N_, WordedError
from service.context import Context
from service.settings import Settings
from service.store.errors import StoreError

P = ParamSpec("P")
T = TypeVar("T")

PROCESSES = 2
NICENESS = 5
IDLE_SECONDS = 300
"""After this a process ends, and gives its memory back."""
JOB_SECONDS = 300
WAITING = 50
"""Each may hold a whole upload."""


class _Process:
    def __init__(self) -> None:
        ours, theirs = socket.socketpair()
        paths = filter(None, [str(Path(service.__file__).parents[1]), os.environ.get("PYTHONPATH")])
        with ours, theirs:
            self._program = subprocess.Popen(
                [sys.executable, "-P", "-m", __name__],
                stdin=theirs.fileno(),
                env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
            )
            ours.settimeout(JOB_SECONDS)
            self._line = ours.makefile("rwb")

    def ask(self, question: object) -> tuple[Any, Exception | None] | None:
        """None if it has ended, or does not answer."""
        answer = None
        try:
            with suppress(OSError, EOFError, pickle.UnpicklingError):
                _send(self._line, question)
                answer = pickle.load(self._line)
        finally:
            if answer is None:
                self._program.kill()
                self._program.wait()
        return answer


# The one that worked last is asked first, so the second starts only when two requests overlap.
_free: queue.LifoQueue[_Process | None] = queue.LifoQueue()
for _ in range(PROCESSES):
    _free.put(None)
_places = threading.Semaphore(PROCESSES + WAITING)


def run_in_pool(
    ctx: Context, job: Callable[Concatenate[Context, P], T], *given: P.args, **named: P.kwargs
) -> T:
    """What `job(ctx, ...)` returns or raises. It must be safe to run twice, and has no request at hand."""
    question = ctx.settings, ctx.store.origin, job, given, named
    if not _places.acquire(blocking=False):
        raise Unavailable(N_("The server is busy with other people’s files. Try again shortly."))
    process, answer = _free.get(), None
    try:
        if not (answer := process and process.ask(question)):
            process = _Process()
            answer = process.ask(question)
    finally:
        _free.put(process if answer else None)
        _places.release()
    if not answer:
        raise Unavailable(N_("The server could not finish that. Nothing is lost; try again shortly."))
    result: T = answer[0]
    if error := answer[1]:
        raise error
    return result


def _send(line: BufferedRWPair, message: object) -> None:
    _Pickler(line).dump(message)
    line.flush()


class _Pickler(pickle.Pickler):
    def reducer_override(self, thing: Any) -> Any:
        """An exception is otherwise made again from its text, which these do not take."""
        if isinstance(thing, WordedError):
            return WordedError.__new__, (type(thing), *thing.args), vars(thing)
        return NotImplemented


@lru_cache(2)
def _context(settings: Settings, _origin: str) -> Context:
    """A context cannot be pickled, so this process makes its own: one for each store that sends it work."""
    return Context(settings)


def _serve(parent: socket.socket) -> None:
    parent.settimeout(IDLE_SECONDS)
    line = parent.makefile("rwb")
    while True:
        settings, origin, job, given, named = pickle.load(line)
        try:
            _send(line, (job(_context(settings, origin), *given, **named), None))
        except (WordedError, StoreError) as error:
            _send(line, (None, error))
        except Exception:
            _send(line, (None, RuntimeError(traceback.format_exc())))


if __name__ == "__main__":
    os.nice(NICENESS)
    # The web process has gone, or has had nothing to ask for a while.
    with suppress(EOFError, OSError):
        _serve(socket.socket(fileno=0))
