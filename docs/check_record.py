"""Checks a Timeglas record's commitment, chain and signatures, with no code from Timeglas.

    pip install pynacl
    python check_record.py RECORD [PUBLIC_KEY]

It knows no game's rules, so it cannot tell whether the moves were legal.
"""

import hashlib
import hmac
import json
import sys

from nacl.exceptions import BadSignatureError
from nacl.signing import VerifyKey


def require(condition: object, fault: str) -> None:
    if not condition:
        sys.exit(f"FAILED: {fault}")


def canonical(value: dict, without: str) -> bytes:
    rest = {key: member for key, member in value.items() if key != without}
    return json.dumps(rest, sort_keys=True, separators=(",", ":"), ensure_ascii=False).encode()


def sha256(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def require_signed(what: str, message: str, signature: str, public_key: str) -> None:
    try:
        VerifyKey(bytes.fromhex(public_key)).verify(message.encode(), bytes.fromhex(signature))
    except (BadSignatureError, ValueError):
        sys.exit(f"FAILED: {what} does not fit")


def unique(pairs: list) -> dict:
    require(len(dict(pairs)) == len(pairs), "a key appears twice")
    return dict(pairs)


with open(sys.argv[1], "rb") as file:
    record = json.loads(file.read(), object_pairs_hook=unique)
table, seed, events, key = record["table"], record["seed"].encode(), record["events"], record["public_key"]
require(sha256(seed) == events[0]["data"]["seed_commitment"], "the seed is not the one committed to")

previous = table
for seq, event in enumerate(events, 1):
    previous = hmac.new(seed, previous.encode() + canonical(event, "hash"), "sha256").hexdigest()
    require(event["seq"] == seq and event["hash"] == previous, f"the chain breaks at event {seq}")
require(events[-1]["type"] in ("GameEnded", "TableAbandoned"), "the chain stops before the end")
require_signed("the signature", f"timeglas:{table}:{len(events)}:{previous}", record["signature"], key)

for dispute in record["disputes"]:
    for attestation in dispute.get("attestations", []):
        require(attestation["table"] == table, "an attestation is from another table")
        message = "timeglas-attests:" + sha256(canonical(attestation, "signature"))
        require_signed("an attestation's signature", message, attestation["signature"], key)

seal, message = record["seal"], "timeglas-record:" + sha256(canonical(record, "seal"))
require_signed("the seal", message, seal["signature"], seal["public_key"])
require(sys.argv[2:] in ([], [key]), "the record is signed by another key")
print(f"ok: {len(events)} events\nsigned by {key}\nsealed by {seal['public_key']}")
