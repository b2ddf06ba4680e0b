"""Follows Caddy's log, and says in plain words how the certificate is doing."""

import json
import re
from contextlib import suppress
from pathlib import Path

from cryptography import x509

from service.audit.health import HTTPS_TROUBLES
from service.context import Context
from service.ops.hosting.console import say, warn
from service.settings import Settings
from service.store import keys
from service.store.errors import StoreError
from service.store.reports import HttpsReport, HttpsTrouble

LOOK_SECONDS = 1
# By the kinds of problem in RFC 8555.
_TROUBLES: dict[str, HttpsTrouble] = {
    "dns": "no_address",
    "connection": "elsewhere",
    "unauthorized": "elsewhere",
    "tls": "elsewhere",
    "rateLimited": "too_often",
}


class CertificateWatch:
    def __init__(self, settings: Settings, folder: Path) -> None:
        self._ctx, self._folder, self._domain = Context(settings), folder, str(settings.domain)
        self._read = 0
        self._report = HttpsReport(self._valid_until())
        self._stored: HttpsReport | None = None

    def look(self) -> float:
        """The supervisor's chore."""
        for line in self._new_lines():
            with suppress(ValueError):
                entry = dict(json.loads(line))
                self._hear(str(entry.get("msg")), str(entry.get("error")))
        if self._stored != self._report:
            with suppress(StoreError):
                key = self._ctx.side_store.value(keys.HTTPS, HttpsReport)
                self._ctx.side_store.write_for_server([key.put(self._report)])
                self._stored = self._report
        return LOOK_SECONDS

    def _hear(self, message: str, error: str) -> None:
        if message == "obtaining certificate" and not self._report.trouble:
            say(f"Asking for a certificate for {self._domain} ...")
        elif message in ("certificate obtained successfully", "certificate renewed successfully"):
            self._report = HttpsReport(self._valid_until())
            say(f"{self._domain} has a new certificate, and is open.")
        elif message == "could not get certificate from issuer":
            kind = re.search(r"urn:ietf:params:acme:error:(\w+) - ", error)
            trouble = _TROUBLES.get(kind[1], "refused") if kind else "no_authority"
            detail = " ".join(error[kind.end() if kind else 0 :].split())[:300]
            if trouble != self._report.trouble:
                advice = HTTPS_TROUBLES[trouble] % {"domain": self._domain}
                warn(f"There is no new certificate yet. {advice} Timeglas keeps trying.\n  ({detail})")
            self._report = HttpsReport(self._valid_until(), trouble, detail)

    def _new_lines(self) -> list[bytes]:
        with suppress(OSError), (self._folder / "caddy.log").open("rb") as log:
            log.seek(self._read)
            whole = [line for line in log if line.endswith(b"\n")]
            self._read += sum(map(len, whole))
            return whole
        return []

    def _valid_until(self) -> int | None:
        ends = []
        for file in self._folder.glob(f"certificates/*/{self._domain}/*.crt"):
            with suppress(OSError, ValueError):
                ends.append(x509.load_pem_x509_certificate(file.read_bytes()).not_valid_after_utc)
        return int(max(ends).timestamp() * 1000) if ends else None
