"""Why a request fails, other than by the rules."""

from collections.abc import Iterator

from marshmallow import ValidationError

from events.refusal import N_, WordedError

AGAINST_THE_RULES = "against_the_rules"
"""The code of a Refusal."""


class RequestError(WordedError):
    status: int
    code: str


class Malformed(RequestError):
    status, code = 400, "malformed"

    @classmethod
    def by(cls, error: ValidationError, within: str = "") -> "Malformed":
        causes = [cause for cause, _ in zip(_causes(error.messages, within), range(5), strict=False)]
        return cls(N_("That was not understood. %(causes)s"), causes=" ".join(causes))


class Unauthorized(RequestError):
    status, code = 401, "unauthorized"


class Closed(Unauthorized):
    code = "passphrase_needed"


class Forbidden(RequestError):
    status, code = 403, "forbidden"


class NotFound(RequestError):
    status, code = 404, "not_found"


class Conflict(RequestError):
    status, code = 409, "conflict"


class StalePrompt(Conflict):
    code = "stale_prompt"


class TableFull(Conflict):
    code = "table_full"


class TooLarge(RequestError):
    status, code = 413, "too_large"


class TooMany(RequestError):
    status, code = 429, "too_many"


class TooFast(TooMany):
    """Unlike other limits, one that waiting cures."""

    def __init__(self, template: str, limit: str, retry_after: int, **values: object) -> None:
        super().__init__(template, **values)
        self.limit, self.retry_after = limit, retry_after


class Damaged(RequestError):
    status, code = 500, "damaged"


class Unavailable(RequestError):
    status, code = 503, "unavailable"


def _causes(messages: object, path: str) -> Iterator[str]:
    if isinstance(messages, dict):
        for name, inner in messages.items():
            yield from _causes(inner, path if name == "_schema" else f"{path}.{str(name)[:40]}".lstrip("."))
    elif isinstance(messages, list):
        for inner in messages:
            yield from _causes(inner, path)
    else:
        yield f"{path}: {messages}" if path else str(messages)


def no_such_table() -> NotFound:
    return NotFound(N_("There is no such table. Check the link."))
