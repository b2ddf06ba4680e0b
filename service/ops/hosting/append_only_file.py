"""Repairs the end of Redis's append-only file after a power cut, and refuses to touch any other damage.

Redis syncs each write before it answers, so only the last write can be torn, and nobody was told of that one.
`redis-check-aof --fix` cannot tell the two cases apart: it drops everything after the first bad byte.
"""

import os
import re
import shutil
import tempfile
import time
from pathlib import Path

from service.ops.hosting.console import HostingError, warn

# More than one write ever holds.
LONGEST_TAIL = 32 * 1024 * 1024

_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")


def repair_tail(redis_folder: Path) -> bool:
    """Cut a torn last write off, keeping a copy of the file. Says whether there was one."""
    file = _newest_file(redis_folder / "appendonlydir")
    if file is None:
        return False
    data = file.read_bytes()
    committed, readable = _scan(data)
    if committed == len(data):
        return False
    if len(data) - committed > LONGEST_TAIL or _has_command_after(data, readable):
        raise HostingError(
            f"{file} is damaged at byte {readable} of {len(data)}, and cutting it there would lose saved "
            "moves. Nothing was changed. Restore the data folder from a backup, or see "
            "'A damaged data folder' in the manual."
        )
    try:
        copy = _keep_copy(file, redis_folder)
        os.truncate(file, committed)
    except OSError as error:
        raise HostingError(f"The end of {file} is torn, and cannot be repaired: {error.strerror}.") from None
    warn(
        f"The last write to the data folder was torn, as by a power cut. Its {len(data) - committed} bytes "
        f"were cut off, and everything before it is kept. A copy of the file as it was is at {copy}"
    )
    return True


def _newest_file(folder: Path) -> Path | None:
    try:
        manifest = (folder / "appendonly.aof.manifest").read_text(errors="replace")
    except OSError:
        return None
    names = re.findall(r"^file ([\w.]+) seq \d+ type i\b", manifest, re.MULTILINE)
    return folder / names[-1] if names and (folder / names[-1]).is_file() else None


def _scan(data: bytes) -> tuple[int, int]:
    """Where the last whole transaction ends, and where the last whole command does."""
    committed = position = 0
    in_transaction = False
    while command := _read_command(data, position):
        name, position = command
        if name in (b"MULTI", b"EXEC"):
            in_transaction = name == b"MULTI"
        if not in_transaction:
            committed = position
    return committed, position


def _read_command(data: bytes, position: int) -> tuple[bytes, int] | None:
    """The name and end of the command that starts here, if a whole one does."""
    header = _COMMAND.match(data, position)
    if header is None:
        return None
    name, position = b"", header.end()
    for index in range(int(header[1])):
        argument = _ARGUMENT.match(data, position)
        if argument is None:
            return None
        end = argument.end() + int(argument[1])
        if data[end : end + 2] != b"\r\n":
            return None
        if index == 0:
            name = data[argument.end() : end].upper()
        position = end + 2
    return name, position


def _has_command_after(data: bytes, position: int) -> bool:
    return any(_read_command(data, header.start()) for header in _COMMAND.finditer(data, position))


def _keep_copy(file: Path, redis_folder: Path) -> Path:
    handle, name = tempfile.mkstemp(".aof", time.strftime("torn-%Y%m%d-%H%M%S-"), redis_folder)
    with os.fdopen(handle, "wb") as copy, file.open("rb") as original:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    return Path(name)
