"""Reads records and receipt files.

Only a file that cannot be checked at all is Unreadable. Whatever is wrong inside an event, a note or a
signature is left for verification, which says where.
"""

from typing import Any

import msgspec
from marshmallow import INCLUDE, Schema, fields

from events.canonical import Json
from events.chain import Event, link
from events.games import edition
from events.record.report import quoted
from events.record.strict_json import LARGEST_FILE, Path, Unreadable, place, read_json
from events.record.versions import NEWEST
from events.refusal import N_

__all__ = ["FORMAT", "LARGEST_FILE", "Unreadable", "read_json", "read_record"]

FORMAT = "timeglas-record"


class _Tolerant(Schema):
    class Meta:
        unknown = INCLUDE


class SealSchema(_Tolerant):
    public_key = fields.String(required=True)
    signature = fields.String(required=True)


class RecordSchema(_Tolerant):
    format = fields.String(required=True)
    version = fields.Integer(strict=True, required=True)
    table = fields.String(required=True)
    seed = fields.String(required=True)
    events = fields.List(fields.Raw(allow_none=True), required=True)
    public_key = fields.String(required=True)
    signature = fields.String(required=True)
    names = fields.List(fields.Raw(allow_none=True), required=True)
    annotations = fields.List(fields.Raw(allow_none=True), required=True)
    disputes = fields.List(fields.Raw(allow_none=True), required=True)
    signed_moves = fields.List(fields.Raw(allow_none=True))
    signed_commands = fields.List(fields.Raw(allow_none=True))
    people = fields.List(fields.Raw(allow_none=True))
    seal = fields.Nested(SealSchema, required=True)


class UnsignedMoveSchema(_Tolerant):
    seq = fields.Integer(strict=True, required=True)
    move = fields.Dict(required=True)


class ReceiptFileSchema(_Tolerant):
    table = fields.String(required=True)
    seed_commitment = fields.String(allow_none=True)
    nonce = fields.String(allow_none=True)
    receipts = fields.List(fields.Raw(allow_none=True), required=True)
    public_keys = fields.List(fields.String())
    unsigned = fields.List(fields.Nested(UnsignedMoveSchema))


_RECORDS = {1: RecordSchema(), 2: RecordSchema()}
"""By version."""
_RECEIPT_FILE = ReceiptFileSchema()


def read_record(raw: bytes) -> Json:
    return as_record(read_json(raw))


def as_record(document: Any) -> Json:
    """The document itself, if it has a record's envelope and this version can check it."""
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        if isinstance(document, dict) and "receipts" in document:
            raise Unreadable(N_("This is a receipt file, not the record of a game."))
        raise Unreadable(N_("This is not a Timeglas record: its “format” is not “timeglas-record”."))
    version = document.get("version")
    require_known_version(version, NEWEST)
    schema = _RECORDS.get(version) if type(version) is int else None
    if errors := schema.validate(document) if schema else {"version": []}:
        raise Unreadable(
            N_("This is not a whole record: “%(place)s” is missing or of the wrong kind."),
            place=place(_first_error(errors)),
        )
    _require_known_rules(document)
    return document


def require_known_version(version: object, known: int) -> None:
    if type(version) is int and version > known:
        raise Unreadable(
            N_("The record has a newer format (%(found)s) than this Timeglas reads (%(known)s). Upgrade it."),
            found=version,
            known=known,
        )


def as_receipt_file(document: Any) -> Json:
    file: Json = document if isinstance(document, dict) else {}
    if errors := _RECEIPT_FILE.validate(file):
        raise Unreadable(
            N_("This is not a receipt file: “%(place)s” is missing or of the wrong kind."),
            place=place(_first_error(errors)),
        )
    return file


def _first_error(errors: Any) -> Path:
    if not isinstance(errors, dict) or "_schema" in errors:
        return ()
    key, inner = next(iter(errors.items()))
    return (key, *_first_error(inner))


def _require_known_rules(record: Json) -> None:
    """Rules that are unknown here are newer, unless the first event was altered: that is a failed check."""
    try:
        first = msgspec.convert(record["events"][0], Event)
        game, version = first.data["game"], first.data["rules_version"]
    except (LookupError, msgspec.ValidationError):
        return
    try:
        edition(game, version)
    except LookupError:
        if type(version) is int and link(record["seed"], record["table"], first) == first.hash:
            raise Unreadable(
                N_("This Timeglas does not have version %(version)s of the rules of %(game)s. Upgrade it."),
                version=version,
                game=quoted(game),
            ) from None
