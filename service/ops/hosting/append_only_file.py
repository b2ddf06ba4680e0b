"""Checks that Redis's append-only files are whole, and repairs their end after a power cut.

Redis syncs each write before it answers, so only the last write can be torn, and nobody was told of that one.
Redis itself takes missing files for a new store, and `redis-check-aof --fix` drops everything after the first
bad byte. So the files are held against their known lengths, which the data folder's marker keeps.
"""

import os
import re
import shutil
import tempfile
import time
from collections.abc import Iterable, Mapping
from pathlib import Path

from service.ops.hosting.console import HostingError, warn
from service.ops.hosting.data_folder import DamageError

# More than one write ever holds.
LONGEST_TAIL = 32 * 1024 * 1024
# A new store has a snapshot of no keys, which takes about 90 bytes.
EMPTY_BYTES = 128

_COMMAND = re.compile(rb"\*([1-9]\d{0,8})\r\n")
_ARGUMENT = re.compile(rb"\$(\d{1,10})\r\n")


def holds_data(redis_folder: Path) -> bool:
    files = _files(redis_folder).glob("appendonly.aof.*.*.*")
    return sum(file.stat().st_size for file in files) > EMPTY_BYTES


def lengths(redis_folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in _listed(redis_folder)}


def newest_file(redis_folder: Path) -> Path:
    return _listed(redis_folder)[-1]


def check(redis_folder: Path, known: Mapping[str, int]) -> None:
    listed = _listed(redis_folder)
    for file in listed:
        if not file.is_file():
            raise DamageError(f"{file} is missing.")
        if (size := file.stat().st_size) < known.get(file.name, 0):
            raise DamageError(f"{file} has {size:,} bytes, and should have {known[file.name]:,}.")
    names = {file.name for file in listed}
    # A file may leave the list only by a rewrite, which makes a later base.
    has_dropped_one = known.keys() - names and _latest("base", names) <= _latest("base", known)
    written = (file.name for file in _files(redis_folder).glob("*.incr.aof") if file.stat().st_size)
    if has_dropped_one or _latest("incr", written) > _latest("incr", names):
        raise DamageError(f"{_manifest(redis_folder)} is cut short, or out of date.")


def repair_tail(redis_folder: Path, known: Mapping[str, int]) -> bool:
    """Cuts a torn last write off, keeping a copy of the file. Says whether there was one."""
    file = newest_file(redis_folder)
    data = file.read_bytes()
    committed, readable = _scan(data)
    if committed == len(data):
        return False
    is_early = committed < known.get(file.name, 0) or len(data) - committed > LONGEST_TAIL
    if is_early or _has_command_after(data, readable):
        raise DamageError(f"{file} cannot be read past byte {readable:,} of {len(data):,}.")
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


def _files(redis_folder: Path) -> Path:
    return redis_folder / "appendonlydir"


def _manifest(redis_folder: Path) -> Path:
    return _files(redis_folder) / "appendonly.aof.manifest"


def _listed(redis_folder: Path) -> list[Path]:
    """What Redis would load: a base, if it has one, and then the files of later writes."""
    manifest = _manifest(redis_folder)
    if not manifest.is_file():
        raise DamageError(f"{manifest} is missing.")
    names = re.findall(rb"^file ([\w.]+) seq \d+ type [bi]\b", manifest.read_bytes(), re.MULTILINE)
    if not names or not names[-1].endswith(b".incr.aof"):
        raise DamageError(f"{manifest} is empty or cut short.")
    return [_files(redis_folder) / name.decode() for name in names]


def _latest(kind: str, names: Iterable[str]) -> int:
    return max(
        (int(found[1]) for name in names if (found := re.search(rf"\.(\d+)\.{kind}\.", name))), default=0
    )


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
