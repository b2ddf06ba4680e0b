"""The key by which push services know this server (VAPID).

It follows from the signing key, so whatever keeps that keeps this, and subscriptions outlive a restore.
"""

import hmac
from base64 import urlsafe_b64encode
from functools import cache

from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, NoEncryption, PrivateFormat, PublicFormat

from service.context import Context


@cache
def _key(secret: str) -> ec.EllipticCurvePrivateKey:
    # 31 bytes are always less than the curve's order.
    number = int.from_bytes(hmac.digest(bytes.fromhex(secret), b"timeglas web push", "sha256")[:31])
    return ec.derive_private_key(number + 1, ec.SECP256R1())


def for_browsers(ctx: Context) -> str:
    point = _key(ctx.secret).public_key().public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def as_pem(ctx: Context) -> tuple[bytes, bytes]:
    """The private key, and the public one."""
    key = _key(ctx.secret)
    return (
        key.private_bytes(Encoding.PEM, PrivateFormat.PKCS8, NoEncryption()),
        key.public_key().public_bytes(Encoding.PEM, PublicFormat.SubjectPublicKeyInfo),
    )
