"""An event as a stream holds it: a MessagePack array of its fields, which ends in the hash's 32 bytes.

Format 1 stored canonical JSON, at nearly twice the size. Events are never rewritten, so that is still read.
"""

from contextlib import suppress

import msgspec

from events.canonical import Json, canonical
from events.chain import Event, decode_event

_ARRAY_OF_SEVEN = b"\x97"

_pack = msgspec.msgpack.Encoder(order="sorted").encode
_unpack = msgspec.msgpack.Decoder(tuple[int, int, int, str, int | None, Json, bytes]).decode


def entry_of(event: Event) -> bytes:
    return _pack((*msgspec.structs.astuple(event)[:-1], bytes.fromhex(event.hash)))


def event_in(entry: bytes) -> Event:
    if entry[:1] != _ARRAY_OF_SEVEN:
        return decode_event(entry)
    seq, step, at, type, seat, data, hash = _unpack(entry)
    return Event(seq, step, at, type, seat, data, hash.hex())


def has_hash(entry: bytes, hash: str) -> bool:
    """The same test as in commit.lua."""
    return entry.endswith(bytes.fromhex(hash)) or hash.encode() in entry


def as_json(entry: bytes) -> bytes:
    """For an audit. An entry with no exact JSON form is returned unchanged, and so fails the check."""
    if entry[:1] == _ARRAY_OF_SEVEN:
        with suppress(ValueError, TypeError, RecursionError):
            event = event_in(entry)
            if decode_event(json := canonical(event)) == event:
                return json
    return entry
