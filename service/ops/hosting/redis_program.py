"""Finds a `redis-server` to run, and installs conda-forge's if this machine has none that will do."""

import re
import shutil
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from service.ops.hosting.child import python_child
from service.ops.hosting.console import HostingError, say
from service.ops.hosting.locks import take_lock

Version = tuple[int, int, int]

OLDEST: Version = (7, 0, 0)
OLDEST_TO_INSTALL: Version = (8, 0, 0)
INSTALL_SECONDS = 600


@dataclass(frozen=True)
class RedisProgram:
    path: Path
    version: Version


def parse_version(text: str) -> Version:
    major, minor, patch = map(int, str(text).split("."))
    return major, minor, patch


def find_redis(written_by: Version | None = None) -> RedisProgram:
    """A server that can read what `written_by` wrote: of that release if possible, and never older."""
    if program := _choose(written_by):
        return program
    wanted = written_by or OLDEST
    try:
        _cache().mkdir(parents=True, exist_ok=True)
        lock = take_lock(_cache() / "install.lock", wait_seconds=INSTALL_SECONDS)
        if lock is None:
            raise TimeoutError("another Timeglas is still installing it")
        with lock:
            # Whoever held the lock may have installed it meanwhile.
            return _choose(written_by) or _install(wanted)
    except OSError as error:
        raise HostingError(
            f"Redis {wanted[0]}.{wanted[1]} or later is needed, and could not be installed ({error}). "
            "Put a redis-server on PATH, or pass --redis-url."
        ) from None


def _choose(written_by: Version | None) -> RedisProgram | None:
    on_path = shutil.which("redis-server")
    paths = [Path(on_path).absolute()] if on_path else []
    paths += [done.parent / "bin/redis-server" for done in sorted(_cache().glob("redis-*/installed"))]
    release = (written_by or OLDEST)[:2]
    able = [program for program in map(_inspect, paths) if program and program.version[:2] >= release]
    same = [program for program in able if written_by and program.version[:2] == release]
    return next(iter(same + able), None)


def _inspect(path: Path) -> RedisProgram | None:
    try:
        answer = subprocess.run([path, "--version"], capture_output=True, timeout=20, check=False).stdout
    except (OSError, subprocess.TimeoutExpired):
        return None
    # Forks of Redis number their versions, and write their files, in ways of their own.
    found = re.match(rb"Redis server v=(\d+\.\d+\.\d+)", answer)
    return RedisProgram(path, parse_version(found[1].decode())) if found else None


def _install(wanted: Version) -> RedisProgram:
    say(f"Redis {wanted[0]}.{wanted[1]} or later is needed. Installing conda-forge's once, in {_cache()}")
    prefix = _download(max(wanted, OLDEST_TO_INSTALL))
    program = _inspect(prefix / "bin/redis-server")
    if program is None:
        raise OSError("conda-forge's build does not run on this machine")
    (prefix / "installed").touch()
    return program


def _download(oldest: Version) -> Path:
    child = python_child(
        "The download", ["service.ops.hosting.redis_download", *map(str, [_cache(), *oldest])], {}
    )
    child.log = _cache() / "install.log"
    child.log.unlink(missing_ok=True)
    child.start()
    try:
        while child.is_running and time.monotonic() < child.started_at + INSTALL_SECONDS:
            time.sleep(0.05)
    finally:
        child.kill()
    if not child.succeeded:
        raise OSError(child.last_words or "the download did not finish")
    return Path(child.last_words)


def _cache() -> Path:
    return platformdirs.user_cache_path("timeglas")
