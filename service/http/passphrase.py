"""The passphrase that closes a server to strangers, and the pass that a browser is given for it."""

import hmac
import time
from dataclasses import dataclass
from functools import cached_property

from cachetools import TTLCache

from events.errors import Closed, TooFast
from events.refusal import N_
from service.context import Context
from service.http.rates import GUESSES, WINDOW_MINUTES, spend
from service.store.passphrase import digest_of


@dataclass
class _Guesser:
    until: float
    wrong: int = 0


class Passphrase:
    def __init__(self, ctx: Context) -> None:
        self._ctx = ctx
        self._guessers: TTLCache[str, _Guesser] = TTLCache(100_000, WINDOW_MINUTES * 60)

    @cached_property
    def browser_pass(self) -> str:
        """The passphrase's digest. It is no use as a guess."""
        settings = self._ctx.settings
        return settings.passphrase_digest or digest_of(settings.passphrase or "", self._ctx.secret)

    def admits(self, browser_pass: str | None) -> bool:
        given = (browser_pass or "").strip().encode(errors="replace")
        return hmac.compare_digest(given, self.browser_pass.encode())

    def check(self, guess: str, network: str) -> None:
        """Past the limit the right one is refused too, or guessing could go on. It costs no round trip."""
        now, guesser = time.monotonic(), self._guessers.get(network)
        if guesser and now >= guesser.until:
            guesser = None
        if guesser and guesser.wrong >= GUESSES.most:
            raise GUESSES.exceeded(guesser.until - now)
        if self.admits(digest_of(guess, self._ctx.secret)):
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
