"""The durable Redis that runs on a data folder. It has no port, only a socket private to this user."""

import socket
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

import redis

from service.ops.hosting.append_only_file import repair_tail
from service.ops.hosting.child import Child, stop_all
from service.ops.hosting.console import HostingError
from service.ops.hosting.data_folder import DataFolder
from service.ops.hosting.disk_guard import DiskGuard
from service.ops.hosting.locks import take_lock
from service.ops.hosting.redis_program import find_redis
from service.store.connection import connect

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
}
# Every answered write is on disk already, so Redis loses nothing if it is killed after this.
STOP_SECONDS = 0.7
LEFTOVER_SECONDS = 10


@dataclass(frozen=True)
class OwnRedis:
    url: str
    child: Child
    guard: DiskGuard


@contextmanager
def own_redis(folder: DataFolder) -> Iterator[OwnRedis]:
    """Run Redis on a folder that the caller has claimed, and enter the block once it answers."""
    program = find_redis(folder.written_by())
    # Redis inherits this lock, so the one that a killed server left behind is gone before the next starts.
    lock = take_lock(folder.redis / "redis.lock", wait_seconds=LEFTOVER_SECONDS)
    if lock is None:
        raise HostingError(
            f"The data folder {folder.path} is in use by a redis-server from an earlier start."
        )
    with lock, _socket_path(folder) as socket_path, ExitStack() as cleanup:
        folder.mark(program.version)
        configuration = {**CONFIGURATION, "dir": str(folder.redis), "unixsocket": str(socket_path)}
        flags = [word for name, value in configuration.items() for word in (f"--{name}", value)]
        log = folder.redis / "redis.log"
        url = f"unix://{quote(str(socket_path))}"
        guard = DiskGuard(folder.path, url)

        def before_restart() -> None:
            repair_tail(folder.redis)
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
        cleanup.callback(stop_all, [child], grace_seconds=STOP_SECONDS)
        if not (_start(child, url) or (repair_tail(folder.redis) and _start(child, url))):
            cause = child.last_words.split(" # ", 1)[-1] or f"it {child.fate}"
            raise HostingError(f"Redis cannot open the data folder {folder.path}: {cause} (see {log})")
        folder.announce(url)
        yield OwnRedis(url, child, guard)


def _start(child: Child, url: str) -> bool:
    child.start()
    with connect(url) as client:
        # No time limit: a large folder takes as long as it takes to load.
        while child.is_running:
            try:
                return bool(client.ping())
            except redis.RedisError:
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
