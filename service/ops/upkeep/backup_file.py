"""The backup file, a stored format: gzip of JSON lines. A header, an entry for each key, and their count."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator
from typing import IO, Any, Literal

import msgspec

from service.ops.upkeep.inventory import batches
from service.version import VERSION

FORMAT = "timeglas-backup"
FORMAT_VERSION = 2
LONGEST_LINE = 256 * 1024 * 1024

_ADDS = {"string": "SET", "hash": "HSET", "list": "RPUSH", "set": "SADD", "zset": "ZADD"}


class UnreadableBackupError(Exception):
    """Its text follows the file's name."""


class Entry(msgspec.Struct, frozen=True):
    key: str
    type: Literal["string", "hash", "list", "set", "zset", "stream"]
    value: list[Any]
    """Text in the order that Redis gives it. Of a stream, each item is an id and a list of such text."""

    def commands(self) -> Iterator[list[bytes]]:
        """Plain ones, which every version of Redis has."""
        if self.type == "stream":
            for entry_id, fields in self.value:
                yield _encoded(["XADD", self.key, entry_id, *fields])
        else:
            # Scores follow their members here, and come before them in ZADD.
            for batch in batches(self.value[::-1] if self.type == "zset" else self.value):
                yield _encoded([_ADDS[self.type], self.key, *batch])


def as_text(answer: Any) -> Any:
    """Bytes that are not UTF-8 become lone surrogates, and so survive."""
    return answer.decode(errors="surrogateescape") if isinstance(answer, bytes) else [*map(as_text, answer)]


def _encoded(words: Iterable[str]) -> list[bytes]:
    return [word.encode(errors="surrogateescape") for word in words]


def header(made_at: int) -> bytes:
    return _packed([{"format": FORMAT, "version": FORMAT_VERSION, "timeglas": VERSION, "made_at": made_at}])


def body(entries: Iterable[Entry]) -> bytes:
    return _packed(map(msgspec.structs.asdict, entries))


def trailer(entries: int) -> bytes:
    return _packed([{"entries": entries}])


def _packed(lines: Iterable[dict[str, Any]]) -> bytes:
    """Pieces of gzip may be joined, and each has its own checksum."""
    text = "".join(json.dumps(line, separators=(",", ":")) + "\n" for line in lines)
    return gzip.compress(text.encode(), compresslevel=6, mtime=0)


def read_entries(file: IO[bytes]) -> Iterator[Entry]:
    """The file is known to be sound only once this has run to its end."""
    file.seek(0)
    with gzip.open(file) as unpacked:
        _check_header(unpacked)
        try:
            count = 0
            while "key" in (line := json.loads(unpacked.readline(LONGEST_LINE))):
                entry = Entry(line["key"], line["type"], msgspec.convert(line["value"], list))
                if not entry.key.startswith("timeglas:") or not all(list(entry.commands())):
                    raise ValueError
                yield entry
                count += 1
            if line != {"entries": count} or unpacked.read(1):
                raise ValueError
        except _DAMAGE:
            raise UnreadableBackupError("is damaged or cut short") from None


_DAMAGE = (OSError, EOFError, zlib.error, ValueError, TypeError, LookupError, AttributeError, RecursionError)


def _check_header(unpacked: gzip.GzipFile) -> None:
    try:
        first = json.loads(unpacked.readline(1000))
        if first["format"] != FORMAT:
            raise ValueError
        is_newer = first["version"] > FORMAT_VERSION
    except _DAMAGE:
        raise UnreadableBackupError("is not a Timeglas backup, or is damaged") from None
    if is_newer:
        raise UnreadableBackupError("was written by a newer Timeglas; upgrade to restore it")
