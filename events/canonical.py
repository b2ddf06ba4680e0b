"""Canonical JSON (RFC 8785, without floats): the bytes that are hashed and signed."""

from typing import Any

import msgspec

Json = dict[str, Any]

_encoder = msgspec.json.Encoder(order="sorted")


def canonical(value: object) -> bytes:
    return _encoder.encode(value)
