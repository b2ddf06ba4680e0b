"""The stored event, and the keyed hash that ties it to the one before."""

import hmac

import msgspec

from events.canonical import Json, canonical


class Event(msgspec.Struct, frozen=True, gc=False, forbid_unknown_fields=True):
    seq: int
    step: int
    at: int
    type: str
    seat: int | None
    data: Json
    hash: str


decode_event = msgspec.json.Decoder(Event).decode


def link(seed: str, previous: str, event: Event) -> str:
    """The hash that `event` must carry. `previous` is the last hash, or the table's id at first."""
    body = msgspec.structs.asdict(event)
    del body["hash"]
    return keyed_hash(seed, previous, canonical(body))


def keyed_hash(seed: str, previous: str, body: bytes) -> str:
    return hmac.digest(seed.encode(), previous.encode() + body, "sha256").hex()
