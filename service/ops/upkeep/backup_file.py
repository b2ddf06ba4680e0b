"""The backup file, a stored format: gzip of JSON lines. A header, an entry for each key, and their count."""

import hashlib
import io
import json
import os
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal, cast

import msgspec
from isal import igzip, isal_zlib

from service.ops.upkeep.inventory import batches
from service.store import formats
from service.version import VERSION

FORMAT = "timeglas-backup"
LONGEST_LINE = 64 * 1024 * 1024
"""Enough for the largest key that the limits allow. The reader adds twenty times the file's size."""

_ADDS = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}
_as_json = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


class UnreadableBackupError(Exception):
    """Its text follows the file's name."""


class Entry(msgspec.Struct, frozen=True):
    key: str
    type: Literal["string", "hash", "list", "set", "zset", "stream"]
    value: list[Any]
    """Text in the order that Redis gives it. Of a stream, each item is an id and a list of such text."""

    def commands(self) -> Iterator[list[bytes]]:
        """The commands that recreate the key. Every version of Redis has them."""
        if self.type == "stream":
            add = _encoded(["XADD", self.key])
            for entry_id, fields in self.value:
                yield add + _encoded([entry_id, *fields])
        else:
            # Scores follow their members here, and come before them in ZADD.
            for batch in batches(self.value[::-1] if self.type == "zset" else self.value):
                yield _encoded([_ADDS[self.type], self.key, *batch])


class SoundEntry(msgspec.Struct, frozen=True, array_like=True):
    """An entry as it is read, with the commands that make its key."""

    key: str
    type: str
    commands: list[list[bytes]]


def as_text(answer: Any) -> Any:
    """Bytes that are not UTF-8 become lone surrogates, and so survive."""
    return answer.decode(errors="surrogateescape") if isinstance(answer, bytes) else [*map(as_text, answer)]


def stream_as_text(answer: list[Any]) -> list[Any]:
    """`as_text` for a stream's entries, without a call for each word."""
    return [
        [entry_id.decode(), [word.decode("utf-8", "surrogateescape") for word in fields]]
        for entry_id, fields in answer
    ]


def _encoded(words: Iterable[str]) -> list[bytes]:
    return [word.encode("utf-8", "surrogateescape") for word in words]


def header(made_at: int, format_version: int) -> bytes:
    return _packed([{"format": FORMAT, "version": format_version, "timeglas": VERSION, "made_at": made_at}])


def body(entries: Iterable[Entry]) -> bytes:
    return _packed(map(msgspec.structs.asdict, entries))


def entries_in(piece: bytes) -> list[Entry]:
    """The inverse of `body`."""
    with _unpacked(io.BytesIO(piece)) as lines:
        return [Entry(**json.loads(line)) for line in lines]


def trailer(entries: int) -> bytes:
    return _packed([{"entries": entries}])


def _packed(lines: Iterable[dict[str, Any]]) -> bytes:
    """Pieces of gzip may be joined, and each has its own checksum."""
    text = "".join(_as_json(line) + "\n" for line in lines)
    return igzip.compress(text.encode(), compresslevel=2, mtime=0)


def format_of(file: IO[bytes]) -> int:
    with _unpacked(file) as unpacked:
        return _read_header(unpacked)


def read_entries(file: IO[bytes]) -> Iterator[SoundEntry]:
    """The file is known to be sound only once this has run to its end."""
    longest = LONGEST_LINE + 20 * file.seek(0, os.SEEK_END)
    with _unpacked(file) as unpacked:
        _read_header(unpacked)
        try:
            count = 0
            while "key" in (line := _read_line(unpacked, longest)):
                entry = Entry(line["key"], line["type"], msgspec.convert(line["value"], list))
                if not entry.key.startswith("timeglas:"):
                    raise ValueError
                yield SoundEntry(entry.key, entry.type, [*entry.commands()])
                count += 1
            if line != {"entries": count} or unpacked.read(1):
                raise ValueError
        except _DAMAGE:
            raise UnreadableBackupError("is damaged or cut short") from None


def content_digest(file: IO[bytes]) -> int:
    """The same for two backups of the same data, in whatever order Redis gave it out."""
    digest = 0
    for entry in read_entries(file):
        words: list[Any] = [word for command in entry.commands for word in command[2:]]
        if entry.type in ("hash", "set"):
            words = sorted(zip(words[::2], words[1::2], strict=False) if entry.type == "hash" else words)
        digest ^= int.from_bytes(hashlib.sha256(msgspec.msgpack.encode([ascii(entry.key), words])).digest())
    return digest


def _unpacked(file: IO[bytes]) -> IO[bytes]:
    file.seek(0)
    unpacked: IO[bytes] = igzip.open(file)  # type: ignore[no-untyped-call]
    return unpacked


def _read_line(unpacked: IO[bytes], longest: int) -> Any:
    if len(line := unpacked.readline(longest)) == longest:
        raise UnreadableBackupError("unpacks to far more than a backup of its size can hold")
    return json.loads(line)


_DAMAGE = (
    OSError,
    EOFError,
    cast(type[Exception], isal_zlib.error),  # Its stub calls it an instance.
    ValueError,
    msgspec.ValidationError,
    TypeError,
    LookupError,
    AttributeError,
    RecursionError,
)


def _read_header(unpacked: IO[bytes]) -> int:
    try:
        first = json.loads(unpacked.readline(1000))
        if first["format"] != FORMAT:
            raise ValueError
        version = msgspec.convert(first["version"], int)
    except _DAMAGE:
        raise UnreadableBackupError("is not a Timeglas backup, or is damaged") from None
    if version > formats.FORMAT_VERSION:
        raise UnreadableBackupError("was written by a newer Timeglas; upgrade to restore it")
    return version
