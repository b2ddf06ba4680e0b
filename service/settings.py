"""What a web or worker process needs to know, passed down by the command line as `TIMEGLAS_*` variables."""

import os
from dataclasses import dataclass


@dataclass(frozen=True)
class Settings:
    redis_url: str = "redis://127.0.0.1:6379/0"
    host: str = "127.0.0.1"
    port: int = 8000
    public_url: str | None = None

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            redis_url=os.environ.get("TIMEGLAS_REDIS_URL", cls.redis_url),
            host=os.environ.get("TIMEGLAS_HOST", cls.host),
            port=int(os.environ.get("TIMEGLAS_PORT", cls.port)),
            public_url=os.environ.get("TIMEGLAS_PUBLIC_URL") or None,
        )
