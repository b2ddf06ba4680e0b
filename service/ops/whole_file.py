"""Writes a file that gets its name only once all of it is on the disk."""

import os
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

ABANDONED_SECONDS = 3600
"""A named draft that is so old was left by a process that was killed."""


@contextmanager
def whole_file(path: Path, mode: int = 0o600) -> Iterator[BinaryIO]:
    """Whatever is at `path` is replaced if the block succeeds, and untouched otherwise."""
    draft = path.with_name(f".timeglas-{secrets.token_hex(4)}.part")
    try:
        with os.fdopen(_open_draft(draft, mode), "w+b") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
            if not draft.exists():
                # Python follows the link in /proc only when it is given a descriptor to start from.
                os.link(f"/proc/self/fd/{file.fileno()}", draft, src_dir_fd=file.fileno())
        draft.replace(path)
        sync_folder(path.parent)
    finally:
        with suppress(OSError):
            draft.unlink()


def _open_draft(draft: Path, mode: int) -> int:
    """With no name where the system offers that, as Linux does, so that not even a kill leaves it behind."""
    if hasattr(os, "O_TMPFILE") and os.path.isdir("/proc/self/fd"):
        with suppress(OSError):
            return os.open(draft.parent, os.O_TMPFILE | os.O_RDWR, mode)
    for left in draft.parent.glob(".timeglas-*.part"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > ABANDONED_SECONDS:
                left.unlink()
    return os.open(draft, os.O_CREAT | os.O_EXCL | os.O_RDWR, mode)


def sync_folder(path: Path) -> None:
    """Makes a renaming in it survive a power cut, where the file system offers that."""
    with suppress(OSError):
        handle = os.open(path, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
