"""The size of a record that is sent to a running server."""

from collections.abc import Iterator
from contextlib import contextmanager

from flask import request
from werkzeug.exceptions import RequestEntityTooLarge

from events.errors import TooLarge
from events.refusal import N_

UPLOAD_MB = 4
UPLOAD_BYTES = UPLOAD_MB * 1024 * 1024
"""Less than the command line takes, since a web process holds every upload that waits its turn."""
_FORM_BYTES = 4096


def too_large() -> TooLarge:
    return TooLarge(N_("The file is larger than the limit of %(limit)s MB."), limit=UPLOAD_MB)


@contextmanager
def room_for_a_record() -> Iterator[None]:
    """Raises this request's limit. A body that is said to be longer is refused unread."""
    request.max_content_length = UPLOAD_BYTES + _FORM_BYTES
    try:
        yield
    except RequestEntityTooLarge:
        raise too_large() from None


def within_limit(raw: bytes) -> bytes:
    if len(raw) > UPLOAD_BYTES:
        raise too_large()
    return raw
