"""Why a request fails, other than by the rules."""

from collections.abc import Iterator

from marshmallow import ValidationError

from events.refusal import N_, WordedError


class Problem(WordedError):
    status: int
    code: str


class Malformed(Problem):
    status, code = 400, "malformed"

    @classmethod
    def by(cls, error: ValidationError, within: str = "") -> "Malformed":
        causes = [cause for cause, _ in zip(_causes(error.messages, within), range(5), strict=False)]
        return cls(N_("That was not understood. %(causes)s"), causes=" ".join(causes))


class Unauthorized(Problem):
    status, code = 401, "unauthorized"


class Closed(Unauthorized):
    code = "passphrase_needed"


class Forbidden(Problem):
    status, code = 403, "forbidden"


class NotFound(Problem):
    status, code = 404, "not_found"


class Conflict(Problem):
    status, code = 409, "conflict"


class StalePrompt(Conflict):
    code = "stale_prompt"


class TableFull(Conflict):
    code = "table_full"


class TooLarge(Problem):
    status, code = 413, "too_large"


class TooMany(Problem):
    status, code = 429, "too_many"


class TooFast(TooMany):
    """Unlike other limits, one that waiting cures."""

    def __init__(self, template: str, limit: str, retry_after: int, **values: object) -> None:
        super().__init__(template, **values)
        self.limit, self.retry_after = limit, retry_after


class Damaged(Problem):
    status, code = 500, "damaged"


class Unavailable(Problem):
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
