"""The evidence file: a record, together with what one browser kept while the game was played."""

from typing import Any, NamedTuple

from events.canonical import Json
from events.record.reading import as_receipt_file, as_record, require_known_version
from events.record.strict_json import Unreadable, read_json
from events.refusal import N_

FORMAT = "timeglas-evidence"
VERSION = 1
MOST_SEATS = 20


class Evidence(NamedTuple):
    record: Json
    seats: list[Json]
    """A receipt file for each seat that the browser held. A bare record has none."""


def read_evidence(raw: bytes) -> Evidence:
    """An evidence file, or a bare record."""
    document = read_json(raw)
    return _as_evidence(document) if _is_evidence(document) else Evidence(as_record(document), [])


def read_receipt_files(raw: bytes) -> list[Json]:
    """A receipt file, or those in an evidence file, to hold against another copy of the record."""
    document = read_json(raw)
    if not _is_evidence(document):
        return [as_receipt_file(document)]
    record, seats = _as_evidence(document)
    return seats or [{"table": record["table"], "receipts": []}]


def _is_evidence(document: Any) -> bool:
    return isinstance(document, dict) and document.get("format") == FORMAT


def _as_evidence(document: Json) -> Evidence:
    version, seats = document.get("version"), document.get("seats")
    require_known_version(version, VERSION)
    for part, is_right in (
        ("version", type(version) is int and version == VERSION),
        ("record", isinstance(document.get("record"), dict)),
        ("seats", isinstance(seats, list) and len(seats) <= MOST_SEATS),
    ):
        if not is_right:
            template = N_("This is not a whole evidence file: “%(place)s” is missing or of the wrong kind.")
            raise Unreadable(template, place=part)
    return Evidence(as_record(document["record"]), [*map(as_receipt_file, document["seats"])])
