"""Keeps what a backup or a restore has prepared out of memory, which Redis needs."""

import os
import tempfile
import weakref
from pathlib import Path

Place = tuple[int, int]


class Spool:
    """Its file has no name, so no secret stays behind, however the process ends."""

    def __init__(self, folder: Path | None = None) -> None:
        self._file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115
        weakref.finalize(self, self._file.close)

    def add(self, piece: bytes) -> Place:
        start = self._file.tell()
        self._file.write(piece)
        self._file.flush()
        return len(piece), start

    def read(self, place: Place) -> bytes:
        return os.pread(self._file.fileno(), *place)
