"""The passphrase that a server keeps, so that it stays closed when it is started without one."""

import hmac
import unicodedata

import msgspec


class KeptPassphrase(msgspec.Struct, frozen=True):
    digest: str
    set_at: int


def digest_of(phrase: str, secret: str) -> str:
    """Keyed by the server's secret, since browsers are given it, and no guess may be tried on that.

    Keyboards differ in how they write å, and phones add a space.
    """
    plain = unicodedata.normalize("NFC", phrase.strip()).encode(errors="replace")
    return hmac.digest(secret.encode(), b"timeglas-pass:" + plain, "sha256").hex()
