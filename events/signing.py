"""Ed25519 signatures: the server's receipts, attestations and seals, and the players' moves."""

import base64
import hashlib
import re
from functools import lru_cache

from nacl.bindings import crypto_core_ed25519_is_valid_point
from nacl.exceptions import CryptoError
from nacl.signing import SigningKey, VerifyKey

from events.canonical import Json, canonical

PLAYER_KEY = "ed25519:[A-Za-z0-9_-]{42}[AEIMQUYcgkosw048]"
"""32 bytes in unpadded base64url, which fits in a nonce. The last letter's spare bits are 0: one spelling."""


def receipt_message(table: str, seq: int, hash: str) -> str:
    return f"timeglas:{table}:{seq}:{hash}"


def move_message(table: str, seq: int, hash: str, seat: int | None, move: Json) -> str:
    """`seq` and `hash` are those of the view that the player acted on."""
    return f"timeglas-move:{table}:{seq}:{hash}:{seat}:{canonical(move).decode()}"


def command_message(table: str, seq: int, hash: str, seat: int | None, command: Json) -> str:
    """As `move_message`, for a resignation, a hand-over or an undo."""
    return f"timeglas-command:{table}:{seq}:{hash}:{seat}:{canonical(command).decode()}"


def people_message(table: str, number: int, hash: str, at_end: str) -> str:
    return f"timeglas-people:{table}:{number}:{hash}:{at_end}"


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
    """The key and the signature's R must be of prime order, so that all Ed25519 libraries agree.

    Given such a key, libsodium's equation holds for no other R.
    """
    try:
        _verify_key(_unhexed(public_key)).verify(message.encode(), _unhexed(signature))
    except (CryptoError, ValueError):
        return False
    return True


@lru_cache(4096)
def _verify_key(key: bytes) -> VerifyKey:
    if not crypto_core_ed25519_is_valid_point(key):
        raise ValueError("not a point of prime order")
    return VerifyKey(key)


def player_key(public_key: str) -> str:
    """A key in hex, spelt as a player's."""
    return "ed25519:" + base64.urlsafe_b64encode(_unhexed(public_key)).decode().rstrip("=")


def is_player_key(text: str) -> bool:
    return bool(re.fullmatch(PLAYER_KEY, text))


def is_signed_by_player(message: str, signature: str, key: str) -> bool:
    if not is_player_key(key):
        return False
    return is_signed(message, signature, base64.urlsafe_b64decode(key.partition(":")[2] + "=").hex())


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

    def people_head(self, table: str, number: int, hash: str, at_end: str) -> Json:
        """What a receipt has as `people`: see `Head`."""
        signature = self.sign(people_message(table, number, hash, at_end))
        return {"number": number, "hash": hash, "at_end": at_end, "signature": signature}

    def attest(self, kind: str, table: str, at: int, facts: Json) -> Json:
        attestation = {**facts, "kind": kind, "table": table, "at": at}
        return {**attestation, "signature": self.sign(attestation_message(attestation))}

    def seal(self, record: Json) -> Json:
        return {
            **record,
            "seal": {"public_key": self.public_key, "signature": self.sign(seal_message(record))},
        }
