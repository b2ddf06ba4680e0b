"""A temporary file for what a backup or a restore has prepared, which leaves the memory to Redis."""

import errno
import os
import shutil
import tempfile
import weakref
from pathlib import Path
from typing import IO

Place = tuple[int, int]

SPARE_BYTES = 16 * 1024 * 1024
SYNC_BYTES = 1024 * 1024


def write_with_disk_check(file: IO[bytes], piece: bytes, folder: Path | None) -> None:
    """The games may be on the same disk. It must not fill up, and a long sync would hold up their moves."""
    disk, start = shutil.disk_usage(folder or tempfile.gettempdir()), file.tell()
    # Some network file systems report no size at all.
    if disk.total > 0 and disk.free < len(piece) + SPARE_BYTES:
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
    file.write(piece)
    file.flush()
    if start // SYNC_BYTES != file.tell() // SYNC_BYTES:
        os.fsync(file.fileno())


class Spool:
    """Its file has no name, so no secret stays behind, however the process ends."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, piece: bytes) -> Place:
        start = self._file.tell()
        write_with_disk_check(self._file, piece, self._folder)
        return len(piece), start

    def read(self, place: Place) -> bytes:
        return os.pread(self._file.fileno(), *place)
