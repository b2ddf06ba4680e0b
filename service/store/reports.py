"""What the supervising process leaves in the store, for the operator's page and for other commands."""

import msgspec


class Address(msgspec.Struct, frozen=True):
    host: str
    port: int
    public_url: str | None


class BackupReport(msgspec.Struct, frozen=True):
    folder: str
    made_at: int | None
    """Of the newest backup."""
    next_at: int
    failure: str | None = None
    """Why the last try failed."""
