"""What the supervising process leaves in the store, for the operator's page and for other commands."""

from typing import Literal

import msgspec

HttpsTrouble = Literal["no_address", "elsewhere", "too_often", "refused", "no_authority"]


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


class HttpsReport(msgspec.Struct, frozen=True):
    valid_until: int | None
    """Of the certificate, if there is one."""
    trouble: HttpsTrouble | None = None
    detail: str = ""
    """Why the last try for a new one failed, in the authority's words."""
