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

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            redis_url=os.environ.get("TIMEGLAS_REDIS_URL") or cls.redis_url,
            host=os.environ.get("TIMEGLAS_HOST") or cls.host,
            port=int(os.environ.get("TIMEGLAS_PORT") or cls.port),
            public_url=os.environ.get("TIMEGLAS_PUBLIC_URL") or None,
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
        }
