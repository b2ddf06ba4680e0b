"""The folder in which a server with its own Redis keeps everything."""

import json
import os
import pwd
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from service.ops.hosting.console import HostingError, tell
from service.ops.hosting.locks import take_lock
from service.ops.hosting.redis_program import Version, parse_version
from service.ops.whole_file import whole_file
from service.store.connection import answers
from service.store.formats import FORMAT_VERSION, LAST_UNMARKED

QUIET_WAIT_SECONDS = 2


class FolderInUseError(HostingError):
    """A server is running on it."""

    def __init__(self, path: Path, pid: object, redis_url: str) -> None:
        super().__init__(
            f"The data folder {path} is in use by another Timeglas (process {pid}). "
            "Stop that one, or pass another --data-dir."
        )
        self.redis_url = redis_url


class DamageError(Exception):
    """Its text is a sentence that names the file."""


class Marker(msgspec.Struct, frozen=True, omit_defaults=True):
    """`timeglas.json`. It keeps an older Timeglas or Redis out, and says what the folder must hold."""

    format: str
    version: int
    redis_version: str
    lengths: dict[str, int] | None = None
    """How many bytes of each of Redis's files are known to have reached the disk."""
    backup_dir: str | None = None
    server: str | None = None
    """Where the server last kept its backups, and their tag: a damaged store cannot be asked."""


@dataclass(frozen=True)
class DataFolder:
    path: Path
    backup_dir: Path | None = None
    """If the settings name one."""

    @property
    def marker_file(self) -> Path:
        return self.path / "timeglas.json"

    @property
    def redis(self) -> Path:
        return self.path / "redis"

    @property
    def backups(self) -> Path:
        return self.backup_dir or self.path / "backups"

    @property
    def restoring(self) -> Path:
        """Where a restore works until it is whole."""
        return self.path / ".timeglas-restoring"

    @property
    def running_file(self) -> Path:
        """Only a server writes it, and only one that was killed leaves it behind."""
        return self.path / "running.json"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Makes the folder if need be, and keeps every other Timeglas out of it.

        It waits for a command that is using the folder, and raises FolderInUseError for a server.
        """
        speak_at: float | None = time.monotonic() + QUIET_WAIT_SECONDS
        try:
            self._must_not_be_served()
            self._must_not_be_another_users()
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            while (lock := take_lock(self.path / "timeglas.lock", wait_seconds=0.1)) is None:
                self._must_not_be_served()
                if speak_at and time.monotonic() >= speak_at:
                    tell(f"Waiting for another Timeglas to finish with {self.path} ...")
                    speak_at = None
        except OSError as error:
            cause = "it is a file" if os.path.isfile(self.path) else error.strerror
            raise HostingError(f"Cannot use {self.path} as the data folder: {cause}.") from None
        with lock:
            yield

    def _must_not_be_served(self) -> None:
        # The Redis that a killed server leaves answers for a moment more, but that server's lock is gone.
        if (said := self._announced()) and answers(url := str(said.get("redis_url"))):
            if lock := take_lock(self.path / "timeglas.lock"):
                lock.close()
            elif self._announced() == said:
                raise FolderInUseError(self.path, said.get("pid"), url)

    def _must_not_be_another_users(self) -> None:
        """Root can write anywhere, and the owner's server could not use what it leaves."""
        nearest = next(path for path in (self.redis, *self.redis.parents) if path.exists())
        if os.geteuid() == 0 and (owner := nearest.stat().st_uid):
            name = f"#{owner}"
            with suppress(KeyError):
                name = pwd.getpwuid(owner).pw_name
            raise HostingError(
                f"The data folder {self.path} belongs to the user {name}, who could not use files that root "
                f"writes there. Nothing was changed. Run this as that user: sudo -u '{name}' …"
            )

    def marker(self) -> Marker | None:
        try:
            raw = self.marker_file.read_bytes()
            if json.loads(raw)["version"] > FORMAT_VERSION:
                raise HostingError(
                    f"The data folder {self.path} was written by a newer Timeglas; upgrade to open it."
                )
            marker = msgspec.json.decode(raw, type=Marker)
            parse_version(marker.redis_version)
        except (FileNotFoundError, NotADirectoryError):
            return None
        except OSError as error:
            raise HostingError(f"Cannot read {self.marker_file}: {error.strerror}.") from None
        except (ValueError, LookupError, TypeError, msgspec.DecodeError):
            raise DamageError(
                f"{self.marker_file} cannot be read. If no other file is damaged, remove it and start again."
            ) from None
        return marker

    def format(self) -> int:
        marker = self.marker()
        return marker.version if marker else LAST_UNMARKED

    def mark(
        self, redis_version: Version, version: int = FORMAT_VERSION, lengths: dict[str, int] | None = None
    ) -> None:
        """`version` and `lengths` are for a folder that has no marker yet."""
        redis = ".".join(map(str, redis_version))
        if self.marker():
            self.note(redis_version=redis)
        else:
            self._write(self.marker_file, Marker("timeglas-data", version, redis, lengths))

    def note(self, **facts: Any) -> None:
        """In the marker. One that is right is left alone, since the disk may be full."""
        if (marker := self.marker()) and (changed := replace(marker, **facts)) != marker:
            self._write(self.marker_file, changed)

    @contextmanager
    def announced(self, redis_url: str) -> Iterator[None]:
        """Tells other commands where this folder's server has its Redis."""
        self._write(self.running_file, {"pid": os.getpid(), "redis_url": redis_url})
        try:
            yield
        finally:
            self.running_file.unlink(missing_ok=True)

    def _announced(self) -> dict[str, Any]:
        try:
            return dict(json.loads(self.running_file.read_bytes()))
        except (OSError, ValueError, TypeError):
            return {}

    def _write(self, path: Path, content: object) -> None:
        try:
            with whole_file(path) as file:
                file.write(msgspec.json.encode(content) + b"\n")
        except OSError as error:
            raise HostingError(f"Cannot write to the data folder {self.path}: {error.strerror}.") from None
