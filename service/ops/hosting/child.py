"""A process that cannot outlive the one that started it."""

import os
import signal
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Protocol

import service
from service.ops.hosting.console import HostingError

# Waits on a pipe that only the parent holds open, so it wakes however the parent dies, and then ends its own
# process group. Linux's parent-death signal would not work on macOS, nor reach grandchildren.
_TETHER = "trap '' HUP INT TERM; read -r _; kill -s TERM 0; sleep 1; kill -s KILL 0"


class Process(Protocol):
    def poll(self) -> int | None: ...
    def terminate(self) -> None: ...
    def kill(self) -> None: ...
    def wait(self) -> object: ...


@dataclass
class Child:
    """A program in a process group of its own, so that Ctrl-C reaches only the supervisor."""

    name: str
    command: Sequence[str]
    environment: Mapping[str, str] = field(default_factory=dict, repr=False)
    inherits: Sequence[int] = ()
    log: Path | None = None
    before_restart: Callable[[], object] | None = None
    started_at: float = field(default=0, init=False)
    _process: Process | None = field(default=None, init=False)
    _tether: subprocess.Popen[bytes] | None = field(default=None, init=False)

    def start(self) -> None:
        try:
            self._spawn()
        except OSError as error:
            self.kill()
            raise HostingError(f"{self.name} cannot be started: {error}.") from None
        self.started_at = time.monotonic()

    def _spawn(self) -> None:
        self._tether = subprocess.Popen(
            ["/bin/sh", "-c", _TETHER],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            env={"PATH": os.environ.get("PATH", "") + os.pathsep + os.defpath},
            process_group=0,
        )
        with self.log.open("ab") if self.log else nullcontext() as log:
            self._process = subprocess.Popen(
                self.command,
                env={**os.environ, **self.environment},
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                pass_fds=self.inherits,
                process_group=self._tether.pid,
                umask=0o077,
            )

    @property
    def is_running(self) -> bool:
        return self._process is not None and self._process.poll() is None

    @property
    def status(self) -> int | None:
        return self._process.poll() if self._process else None

    @property
    def succeeded(self) -> bool:
        return self.status == 0

    @property
    def was_killed(self) -> bool:
        return self.status == -signal.SIGKILL

    @property
    def last_words(self) -> str:
        """The last line of its log."""
        return self.log.read_text("utf-8", errors="replace").strip().rpartition("\n")[2] if self.log else ""

    @property
    def fate(self) -> str:
        """How it ended, to follow its name in a sentence."""
        status = self.status
        if status is not None and status < 0:
            return f"was killed by signal {-status}"
        return f"stopped with status {status}" if status else "stopped"

    def ask_to_stop(self) -> None:
        if self._process:
            self._process.terminate()

    def kill(self) -> None:
        """End the program and whatever it started, at once."""
        if self._tether:
            # The tether is reaped only below, so until then the group's number cannot be anyone else's.
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._tether.pid, signal.SIGKILL)
            self._tether.communicate()
            self._tether = None
        if self._process:
            self._process.kill()
            self._process.wait()


def stop_all(children: Iterable[Child], *, grace_seconds: float) -> None:
    stopping = list(children)
    for child in stopping:
        child.ask_to_stop()
    deadline = time.monotonic() + grace_seconds
    while any(child.is_running for child in stopping) and time.monotonic() < deadline:
        time.sleep(0.01)
    for child in stopping:
        child.kill()


def python_child(
    name: str, arguments: Sequence[str], environment: Mapping[str, str], inherits: Sequence[int] = ()
) -> Child:
    """Runs a module of this very installation, even if the working directory has a `service` of its own."""
    paths = [str(Path(service.__file__).parents[1]), os.environ.get("PYTHONPATH")]
    environment = {**environment, "PYTHONPATH": os.pathsep.join(filter(None, paths))}
    return Child(name, [sys.executable, "-P", "-m", *arguments], environment, inherits)
