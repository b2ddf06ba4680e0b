"""The folder in which a server with its own Redis keeps everything."""

import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from service.ops.hosting.console import HostingError
from service.ops.hosting.locks import take_lock
from service.ops.hosting.redis_program import Version, parse_version

FORMAT = "timeglas-data"
FORMAT_VERSION = 2


class FolderInUseError(HostingError):
    pass


def sync_folder(path: Path) -> None:
    """Makes a renaming in it survive a power cut, where the file system offers that."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)


@dataclass(frozen=True)
class DataFolder:
    path: Path

    @property
    def marker(self) -> Path:
        return self.path / "timeglas.json"

    @property
    def redis(self) -> Path:
        return self.path / "redis"

    @property
    def _running(self) -> Path:
        return self.path / "running.json"

    @contextmanager
    def claimed(self) -> Iterator[None]:
        """Make the folder if need be, and keep every other Timeglas out of it."""
        try:
            self.path.mkdir(mode=0o700, parents=True, exist_ok=True)
            # The folder may be one that the user shares with others; what Redis writes is not for them.
            self.redis.mkdir(mode=0o700, exist_ok=True)
            self.redis.chmod(0o700)
            lock = take_lock(self.path / "timeglas.lock")
        except OSError as error:
            cause = "it is a file" if self.path.is_file() else error.strerror
            raise HostingError(f"Cannot use {self.path} as the data folder: {cause}.") from None
        if lock is None:
            raise FolderInUseError(self._in_use())
        with lock:
            self._running.unlink(missing_ok=True)
            try:
                yield
            finally:
                self._running.unlink(missing_ok=True)

    @contextmanager
    def drafted(self) -> Iterator["DataFolder"]:
        """A folder to fill, which becomes this empty one at a stroke if the block succeeds."""
        draft = DataFolder(self.path / ".timeglas-restoring")
        self._must_be_empty(draft)
        with self.claimed():
            self._must_be_empty(draft)
            shutil.rmtree(draft.path, ignore_errors=True)
            try:
                with draft.claimed():
                    yield draft
                draft.redis.replace(self.redis)
                draft.marker.replace(self.marker)
                sync_folder(self.path)
            except OSError as error:
                raise HostingError(
                    f"Cannot write to the data folder {self.path}: {error.strerror}."
                ) from None
            finally:
                shutil.rmtree(draft.path, ignore_errors=True)

    def _must_be_empty(self, draft: "DataFolder") -> None:
        """But for what a restore that was cut short, or a new disk, leaves."""
        harmless = {self.redis.name, draft.path.name, "timeglas.lock", "lost+found"}
        if any(self.redis.glob("*")) or any(path.name not in harmless for path in self.path.glob("*")):
            raise HostingError(f"{self.path} is not empty, so nothing was changed. Pass another --data-dir.")

    def written_by(self) -> Version | None:
        """The version of Redis that last wrote here, or None for a new folder."""
        try:
            marker = json.loads(self.marker.read_bytes())
            if marker["version"] > FORMAT_VERSION:
                raise HostingError(
                    f"The data folder {self.path} was written by a newer Timeglas; upgrade to open it."
                )
            return parse_version(marker["redis_version"])
        except FileNotFoundError:
            return None
        except (OSError, ValueError, LookupError, TypeError):
            raise HostingError(f"Cannot read {self.marker}; restore it from a backup.") from None

    def mark(self, redis_version: Version) -> None:
        """Keeps an older Timeglas or Redis out. A mark that is right is left alone: the disk may be full."""
        redis = ".".join(map(str, redis_version))
        marker = {"format": FORMAT, "version": FORMAT_VERSION, "redis_version": redis}
        if not self.marker.exists() or json.loads(self.marker.read_bytes()) != marker:
            self._write(self.marker, marker)

    def announce(self, redis_url: str) -> None:
        """Tell other commands where this folder's Redis listens."""
        self._write(self._running, {"pid": os.getpid(), "redis_url": redis_url})

    def announced(self) -> dict[str, Any]:
        """What the folder's holder has announced; nothing while it is starting."""
        try:
            return dict(json.loads(self._running.read_bytes()))
        except (OSError, ValueError):
            return {}

    def _in_use(self) -> str:
        pid = self.announced().get("pid")
        holder = f"another Timeglas (process {pid})" if pid else "another Timeglas"
        return (
            f"The data folder {self.path} is in use by {holder}. Stop that one, or pass another --data-dir."
        )

    def _write(self, path: Path, content: dict[str, Any]) -> None:
        draft = path.with_suffix(".new")
        try:
            with draft.open("w") as file:
                file.write(json.dumps(content) + "\n")
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise HostingError(f"Cannot write to the data folder {self.path}: {error.strerror}.") from None
