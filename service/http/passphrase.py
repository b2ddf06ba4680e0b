"""The passphrase that closes a server to strangers, and the pass that a browser is given for it."""

import hmac
import time
import unicodedata
from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache

from events.refusal import N_
from service.context import Context
from service.http.rates import GUESSES, WINDOW_MINUTES, spend
from service.model.errors import Closed, TooFast


@dataclass
class _Guesser:
    until: float
    wrong: int = 0


class Passphrase:
    def __init__(self, ctx: Context, phrase: str) -> None:
        self._ctx, self._phrase = ctx, _plain(phrase)
        self._guessers: TTLCache[str, _Guesser] = TTLCache(100_000, WINDOW_MINUTES * 60)

    @cached_property
    def browser_pass(self) -> str:
        """Keyed by the server's secret, so that guesses cannot be tried on it, or sent as passes."""
        return hmac.digest(self._ctx.secret.encode(), b"timeglas-pass:" + self._phrase, "sha256").hex()

    def admits(self, browser_pass: str | None) -> bool:
        return bool(browser_pass) and hmac.compare_digest(
            _plain(browser_pass or ""), self.browser_pass.encode()
        )

    def check(self, guess: str, network: str) -> None:
        """Past the limit the right one is refused too, or guessing could go on. It costs no round trip."""
        now, guesser = time.monotonic(), self._guessers.get(network)
        if guesser and now >= guesser.until:
            guesser = None
        if guesser and guesser.wrong >= GUESSES.most:
            raise GUESSES.exceeded(guesser.until - now)
        if hmac.compare_digest(_plain(guess), self._phrase):
            return
        if guesser is None:
            guesser = self._guessers[network] = _Guesser(now + WINDOW_MINUTES * 60)
        guesser.wrong += 1
        try:
            spend(self._ctx, GUESSES, network)
        except TooFast as refusal:  # The rest were made at other web processes.
            guesser.wrong, guesser.until = GUESSES.most, now + refusal.retry_after
            raise
        raise Closed(N_("That is not the passphrase. Check it, and try again."))


def _plain(phrase: str) -> bytes:
    """Keyboards differ in how they write å, and phones add a space."""
    return unicodedata.normalize("NFC", phrase.strip()).encode(errors="replace")
