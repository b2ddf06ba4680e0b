"""The server's Ed25519 signatures: receipts, attestations and the seal of a record."""

import hashlib
import re

from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from events.canonical import Json, canonical


def receipt_message(table: str, seq: int, hash: str) -> str:
    return f"timeglas:{table}:{seq}:{hash}"


def attestation_message(attestation: Json) -> str:
    return "timeglas-attests:" + _digest(attestation, without="signature")


def seal_message(record: Json) -> str:
    return "timeglas-record:" + _digest(record, without="seal")


def _digest(document: Json, without: str) -> str:
    return hashlib.sha256(canonical({k: v for k, v in document.items() if k != without})).hexdigest()


def _unhexed(text: object) -> bytes:
    # bytes.fromhex also takes capitals and spaces, which would give one key many spellings.
    if not isinstance(text, str) or not re.fullmatch("[0-9a-f]*", text):
        raise ValueError("not lower-case hex")
    return bytes.fromhex(text)


def is_signed(message: str, signature: object, public_key: object) -> bool:
    try:
        VerifyKey(_unhexed(public_key)).verify(message.encode(), _unhexed(signature))
    except (CryptoError, ValueError):
        return False
    return True


class Signer:
    def __init__(self, private_key: bytes) -> None:
        self._key = SigningKey(private_key)
        self.public_key = bytes(self._key.verify_key).hex()

    def sign(self, message: str) -> str:
        return self._key.sign(message.encode()).signature.hex()

    def receipt(self, table: str, seq: int, hash: str) -> Json:
        signature = self.sign(receipt_message(table, seq, hash))
        return {
            "table": table,
            "seq": seq,
            "hash": hash,
            "public_key": self.public_key,
            "signature": signature,
        }

    def attest(self, kind: str, table: str, at: int, facts: Json) -> Json:
        attestation = {**facts, "kind": kind, "table": table, "at": at}
        return {**attestation, "signature": self.sign(attestation_message(attestation))}

    def seal(self, record: Json) -> Json:
        return {
            **record,
            "seal": {"public_key": self.public_key, "signature": self.sign(seal_message(record))},
        }
