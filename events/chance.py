"""Every shuffle of a game, fixed by the table's seed and the players' nonces."""

import hashlib
import hmac
import re
from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")
NONCE = re.compile(r"[ -~]{0,64}\Z")


def commitment(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    def __init__(self, seed: str, nonces: Sequence[str]) -> None:
        self._seed, self._nonces = seed, nonces

    def shuffle(self, label: str, items: Sequence[T]) -> tuple[T, ...]:
        key = hashlib.sha256("\n".join([self._seed, *self._nonces]).encode()).digest()

        def lot(index: int) -> bytes:
            return hmac.digest(key, f"{label}:{index}".encode(), "sha256")

        return tuple(items[index] for index in sorted(range(len(items)), key=lot))
