"""What a web or worker process needs to know, passed down by the command line as `TIMEGLAS_*` variables."""

import os
from dataclasses import dataclass, field

DEFAULT_REDIS_URL = "redis://127.0.0.1:6379/0"


@dataclass(frozen=True)
class Settings:
    # Left out of the repr, since it may hold a password.
    redis_url: str = field(default=DEFAULT_REDIS_URL, repr=False)
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None
    abandon_after_days: float = 30
    passphrase: str | None = field(default=None, repr=False)
    trusted_proxies: tuple[str, ...] = ()
    rate_limits: bool = True
    log_format: str = "text"

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            redis_url=os.environ.get("TIMEGLAS_REDIS_URL") or cls.redis_url,
            host=os.environ.get("TIMEGLAS_HOST") or cls.host,
            port=int(os.environ.get("TIMEGLAS_PORT") or cls.port),
            public_url=os.environ.get("TIMEGLAS_PUBLIC_URL") or None,
            passphrase=os.environ.get("TIMEGLAS_PASSPHRASE") or None,
            trusted_proxies=tuple(os.environ.get("TIMEGLAS_TRUSTED_PROXIES", "").replace(",", " ").split()),
            rate_limits=os.environ.get("TIMEGLAS_RATE_LIMITS") != "off",
            log_format=os.environ.get("TIMEGLAS_LOG_FORMAT") or cls.log_format,
        )

    @property
    def abandon_after_ms(self) -> int:
        return round(self.abandon_after_days * 86_400_000)

    def as_environment(self) -> dict[str, str]:
        return {
            "TIMEGLAS_REDIS_URL": self.redis_url,
            "TIMEGLAS_HOST": self.host,
            "TIMEGLAS_PORT": str(self.port),
            "TIMEGLAS_PUBLIC_URL": self.public_url or "",
            "TIMEGLAS_ABANDON_AFTER_DAYS": str(self.abandon_after_days),
            "TIMEGLAS_PASSPHRASE": self.passphrase or "",
            "TIMEGLAS_TRUSTED_PROXIES": ",".join(self.trusted_proxies),
            "TIMEGLAS_RATE_LIMITS": "on" if self.rate_limits else "off",
            "TIMEGLAS_LOG_FORMAT": self.log_format,
        }
