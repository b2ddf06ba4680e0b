"""Keeps what a backup or a restore has prepared out of memory, which Redis needs."""

import errno
import os
import shutil
import tempfile
import weakref
from pathlib import Path

Place = tuple[int, int]

SPARE_BYTES = 16 * 1024 * 1024


def leave_room(folder: Path | None, for_bytes: int) -> None:
    """The games may be on the same disk, and no backup is worth stopping them for."""
    disk = shutil.disk_usage(folder or tempfile.gettempdir())
    # Some network file systems report no size at all.
    if disk.total > 0 and disk.free < for_bytes + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))


class Spool:
    """Its file has no name, so no secret stays behind, however the process ends."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, piece: bytes) -> Place:
        leave_room(self._folder, len(piece))
        start = self._file.tell()
        self._file.write(piece)
        self._file.flush()
        return len(piece), start

    def read(self, place: Place) -> bytes:
        return os.pread(self._file.fileno(), *place)
