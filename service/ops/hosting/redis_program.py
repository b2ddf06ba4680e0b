"""Finds a `redis-server` to run, and installs conda-forge's if this machine has none that will do."""

import re
from dataclasses import dataclass
from pathlib import Path

from service.ops.hosting import conda
from service.ops.hosting.console import HostingError

Version = tuple[int, int, int]

OLDEST: Version = (7, 0, 0)
OLDEST_TO_INSTALL: Version = (8, 0, 0)


@dataclass(frozen=True)
class RedisProgram:
    path: Path
    version: Version


def parse_version(text: str) -> Version:
    major, minor, patch = map(int, str(text).split("."))
    return major, minor, patch


def find_redis(written_by: Version | None = None) -> RedisProgram:
    """A server that can read what `written_by` wrote: of that release if possible, and never older."""
    wanted = written_by or OLDEST
    needed, (major, minor, _) = f"Redis {wanted[0]}.{wanted[1]} or later", max(wanted, OLDEST_TO_INSTALL)
    versions = f">={major}.{minor},<{major + 1}"
    try:
        return conda.found_or_installed(lambda: _choose(written_by), "redis-server", versions, needed)
    except OSError as error:
        raise HostingError(
            f"{needed} is needed, and could not be installed ({error}). "
            "Put a redis-server on PATH, or pass --redis-url."
        ) from None


def _choose(written_by: Version | None) -> RedisProgram | None:
    release, found = (written_by or OLDEST)[:2], map(_inspect, conda.candidates("redis-server"))
    able = [program for program in found if program and program.version[:2] >= release]
    same = [program for program in able if written_by and program.version[:2] == release]
    return next(iter(same + able), None)


def _inspect(path: Path) -> RedisProgram | None:
    # Forks of Redis number their versions, and write their files, in ways of their own.
    found = re.match(rb"Redis server v=(\d+\.\d+\.\d+)", conda.version_text(path))
    return RedisProgram(path, parse_version(found[1].decode())) if found else None
