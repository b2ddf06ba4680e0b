"""Keeps child processes running until Ctrl-C."""

import signal
import socket
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from select import select
from types import FrameType
from typing import NoReturn

from service.ops.hosting.child import Child
from service.ops.hosting.console import say, warn

FIRST_PAUSE_SECONDS = 0.25
LONGEST_PAUSE_SECONDS = 8
# A child that has run for this long is no longer thought to be failing over and over.
STEADY_SECONDS = 10
CHORE_SECONDS = 5

Chore = Callable[[], float | None]
"""It may say within how many seconds it must be done again."""


@dataclass
class Watch:
    """Starts one child again whenever it dies: at once, and then ever more slowly if it keeps dying."""

    child: Child
    pause: float = 0
    restart_at: float | None = None

    def look(self, now: float) -> None:
        if self.restart_at is None and not self.child.is_running:
            if now - self.child.started_at >= STEADY_SECONDS:
                self.pause = 0
            elif self.child.was_killed:  # That is no failure of its own, so a long wait cures nothing.
                self.pause = min(self.pause, FIRST_PAUSE_SECONDS)
            when = f" in {self.pause:g} s" if self.pause else ""
            warn(f"{self.child.name} {self.child.fate}; starting it again{when}.")
            self.child.kill()
            self.restart_at = now + self.pause
            self.pause = min(self.pause * 2 or FIRST_PAUSE_SECONDS, LONGEST_PAUSE_SECONDS)
        if self.restart_at is not None and now >= self.restart_at:
            self.restart_at = None
            if self.child.before_restart:
                self.child.before_restart()
            self.child.start()


def supervise(children: Sequence[Child], chores: Sequence[Chore] = ()) -> NoReturn:
    watches = [Watch(child) for child in children]
    # A child's end cuts the wait short, whichever thread gets the signal.
    signals, signalled = socket.socketpair()
    signalled.setblocking(False)
    signal.set_wakeup_fd(signalled.fileno(), warn_on_full_buffer=False)
    signal.signal(signal.SIGCHLD, lambda *_: None)
    try:
        while True:
            for watch in watches:
                watch.look(time.monotonic())
            waits = [CHORE_SECONDS if (wait := chore()) is None else wait for chore in chores]
            waits += (watch.restart_at - time.monotonic() for watch in watches if watch.restart_at)
            if select([signals], [], [], max(min(waits), 0) if waits else None)[0]:
                signals.recv(1024)
    finally:
        signal.set_wakeup_fd(-1)


@contextmanager
def until_interrupted() -> Iterator[None]:
    """Leave the block quietly on Ctrl-C, SIGTERM or a closed terminal, also while it is still starting."""
    interrupted = False

    def interrupt(_number: int, _frame: FrameType | None) -> None:
        nonlocal interrupted
        # A second Ctrl-C must not cut the clean-up short.
        if not interrupted:
            interrupted = True
            raise KeyboardInterrupt

    signal.signal(signal.SIGINT, interrupt)
    signal.signal(signal.SIGTERM, interrupt)
    if signal.getsignal(signal.SIGHUP) is not signal.SIG_IGN:  # nohup
        signal.signal(signal.SIGHUP, interrupt)
    try:
        yield
    except KeyboardInterrupt:
        say("\nTimeglas has stopped.")
