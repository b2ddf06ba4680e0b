"""Signatures that only some Ed25519 libraries accept. All pass the equation with the cofactor."""

import hashlib

from nacl.bindings import crypto_core_ed25519_add as add
from nacl.bindings import crypto_scalarmult_ed25519_base_noclamp as times_base

ORDER = 2**252 + 27742317777372353535851937790883648493
IDENTITY = (1).to_bytes(32, "little")
OF_ORDER_8 = bytes.fromhex("c7176a703d4dd84fba3c0b760d10670f2a2053fa2c39ccc64ec7fd7792ac037a")
SECRET, NONCE = 1234567, 7654321


def _point(scalar):
    return times_base(scalar.to_bytes(32, "little"))


def _signed(name, key, r, nonce):
    """On a message whose hash is a multiple of 8, so that a key's torsion part drops out."""
    for number in range(1000):
        message = f"message {number}"
        k = int.from_bytes(hashlib.sha512(r + key + message.encode()).digest(), "little") % ORDER
        if k % 8 == 0:
            return name, message, (r + ((nonce + k * SECRET) % ORDER).to_bytes(32, "little")).hex(), key.hex()
    raise LookupError


def edge_signatures():
    """Each as its name, message, signature and key."""
    key, r, torsion = _point(SECRET), _point(NONCE), IDENTITY
    yield _signed("ordinary", key, r, NONCE)
    yield _signed("R is the identity", key, IDENTITY, 0)
    for multiple in range(1, 8):
        torsion = add(torsion, OF_ORDER_8)
        yield _signed(f"R has torsion part {multiple}", key, add(r, torsion), NONCE)
        yield _signed(f"the key has torsion part {multiple}", add(key, torsion), r, NONCE)
