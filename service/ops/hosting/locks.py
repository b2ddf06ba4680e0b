"""File locks that the system releases when their holders die, and that a child process can inherit."""

import fcntl
import time
from pathlib import Path
from typing import BinaryIO


def take_lock(path: Path, *, wait_seconds: float = 0) -> BinaryIO | None:
    """The open file that holds the lock until every copy of it is closed, or None if another has it."""
    file = path.open("ab")
    deadline = time.monotonic() + wait_seconds
    while True:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            if time.monotonic() >= deadline:
                file.close()
                return None
            time.sleep(0.02)
        else:
            return file
