"""The durable Redis that runs on a data folder. It has no port, only a socket private to this user."""

import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO
from urllib.parse import quote

from service.ops.hosting import append_only_file
from service.ops.hosting.append_only_file import repair_tail
from service.ops.hosting.child import Child, stop_all
from service.ops.hosting.console import HostingError
from service.ops.hosting.damage import checked_lengths, holds_games, refusal
from service.ops.hosting.data_folder import DamageError, DataFolder
from service.ops.hosting.disk_guard import DiskGuard
from service.ops.hosting.locks import take_lock
from service.ops.hosting.redis_program import find_redis, parse_version
from service.store.connection import answers, connect
from service.store.errors import StoreError
from service.store.formats import FORMAT_VERSION, LAST_UNMARKED

CONFIGURATION = {
    "port": "0",
    "unixsocketperm": "600",
    "appendonly": "yes",
    "appendfsync": "always",
    # Redis would cut a torn end off silently; `repair_tail` keeps a copy and says so.
    "aof-load-truncated": "no",
    "save": "",
    "maxmemory-policy": "noeviction",
    "loglevel": "warning",
    # Its housekeeping, ten times a second by default, is most of what an idle server does.
    "hz": "1",
}
# Every answered write is on disk already, so Redis loses nothing if it is killed after this.
STOP_SECONDS = 0.5
LEFTOVER_SECONDS = 10
NOTE_SECONDS = 5


@dataclass
class OwnRedis:
    folder: DataFolder
    url: str
    child: Child
    guard: DiskGuard
    _note_at: float = 0

    def look(self) -> float:
        """The supervisor's chore."""
        if time.monotonic() >= self._note_at:
            self._note_at = time.monotonic() + NOTE_SECONDS
            self.note_lengths()
        return min(self.guard.look(), self._note_at - time.monotonic())

    def note_lengths(self) -> None:
        """If it fails, the lengths that were noted before are still true."""
        with suppress(OSError, DamageError, HostingError):
            lengths, marker = append_only_file.lengths(self.folder.redis), self.folder.marker()
            known = (marker and marker.lengths) or {}
            append_only_file.check(self.folder.redis, known)
            # Redis answers only between writes, so all that was measured is then whole and synced.
            if lengths != known and (self.child.succeeded or answers(self.url, seconds=0.2)):
                self.folder.note(lengths=lengths)

    def stop(self) -> None:
        # Also before, since one that is slow to stop is killed.
        self.note_lengths()
        # It would notice a signal only at its next housekeeping.
        with suppress(StoreError), connect(self.url, answer_seconds=0.2) as redis:
            redis.shutdown()
        stop_all([self.child], grace_seconds=STOP_SECONDS)
        self.note_lengths()


@contextmanager
def own_redis(folder: DataFolder) -> Iterator[OwnRedis]:
    """Runs Redis on a folder that the caller has claimed, and enters the block once it answers."""
    with ExitStack() as cleanup:
        with _refusing_damage(folder):
            running = _started(folder, cleanup)
        yield running


def redis_lock(folder: DataFolder) -> BinaryIO:
    """Redis inherits it, so the one that a killed server left behind is gone before the next starts."""
    lock = take_lock(folder.redis / "redis.lock", wait_seconds=LEFTOVER_SECONDS)
    if lock is None:
        raise HostingError(f"The data folder {folder.path} is in use by an earlier redis-server.")
    return lock


@contextmanager
def _refusing_damage(folder: DataFolder) -> Iterator[None]:
    try:
        yield
    except DamageError as damage:
        raise refusal(folder, damage) from None
    except OSError as error:
        raise HostingError(f"Cannot use {error.filename or folder.path}: {error.strerror}.") from None


def _started(folder: DataFolder, cleanup: ExitStack) -> OwnRedis:
    if folder.redis.is_dir():
        redis_lock(folder).close()
    known, marker, is_used = checked_lengths(folder), folder.marker(), holds_games(folder)
    program = find_redis(parse_version(marker.redis_version) if marker else None)
    # The folder may be one that the user shares with others; what Redis writes is not for them.
    folder.redis.mkdir(mode=0o700, exist_ok=True)
    folder.redis.chmod(0o700)
    folder.running_file.unlink(missing_ok=True)
    lock, socket_path = cleanup.enter_context(redis_lock(folder)), cleanup.enter_context(_socket_path(folder))
    configuration = {**CONFIGURATION, "dir": str(folder.redis), "unixsocket": str(socket_path)}
    flags = [word for name, value in configuration.items() for word in (f"--{name}", value)]
    log, url = folder.redis / "redis.log", f"unix://{quote(str(socket_path))}"
    guard = DiskGuard(folder.path, url)

    def before_restart() -> None:
        with _refusing_damage(folder):
            repair_tail(folder.redis, checked_lengths(folder))
        child.command = [str(program.path), *flags, *guard.flags()]

    child = Child(
        "Redis",
        [str(program.path), *flags, *guard.flags()],
        # Redis refuses to start in a locale that is not installed.
        {"LC_ALL": "C"},
        inherits=[lock.fileno()],
        log=log,
        before_restart=before_restart,
    )
    cleanup.callback(child.kill)
    if not (_start(child, url) or (is_used and repair_tail(folder.redis, known) and _start(child, url))):
        cause = child.last_words.split(" # ", 1)[-1] or f"it {child.fate}"
        problem = f"Redis cannot open {folder.redis}: {cause} (see {log})"
        raise DamageError(problem) if is_used and not child.was_killed else HostingError(problem)
    running = OwnRedis(folder, url, child, guard)
    cleanup.callback(running.stop)
    if is_used:
        folder.mark(program.version, LAST_UNMARKED)
    else:
        folder.mark(program.version, FORMAT_VERSION, append_only_file.lengths(folder.redis))
    return running


def _start(child: Child, url: str) -> bool:
    child.start()
    # No time limit: a large folder takes as long as it takes to load.
    while child.is_running:
        if answers(url):
            return True
        time.sleep(0.01)
    child.kill()
    return False


@contextmanager
def _socket_path(folder: DataFolder) -> Iterator[Path]:
    """In the folder, unless its path is too long for a socket or its file system has none."""
    path = folder.redis / "redis.sock"
    if _can_listen_at(path):
        yield path
    else:
        # TMPDIR may itself be too long.
        with tempfile.TemporaryDirectory(prefix="timeglas-", dir="/tmp") as private:
            yield Path(private, path.name)


def _can_listen_at(path: Path) -> bool:
    try:
        path.unlink(missing_ok=True)
        with socket.socket(socket.AF_UNIX) as trial:
            trial.bind(str(path))
        path.unlink()
    except OSError:
        return False
    return len(bytes(path)) < 100 and str(path).isprintable()
