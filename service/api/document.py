"""What the OpenAPI document says beyond each route's own schemas: its errors, and the games' states."""

from typing import Any

from apispec import APISpec, BasePlugin

from events.canonical import Json
from events.games import GAMES
from service.api.routing import ErrorAnswer

ERRORS = {
    400: ("Malformed", "`malformed`: the message names the cause."),
    401: ("Unauthorized", "`unauthorized`: the token is wrong. `passphrase_needed`: the server is closed."),
    403: ("Forbidden", "`forbidden`: not for this caller, or not until the game has ended."),
    404: ("NotFound", "`not_found`: there is no such table or tournament, or no such thing at it."),
    409: ("Conflict", "`stale_prompt`, `table_full` or `conflict`: the table is not as the request assumes."),
    413: ("TooLarge", "`too_large`: the body is past its limit."),
    422: ("AgainstTheRules", "`against_the_rules`: well-formed, but not allowed now. `rule` may say why."),
    429: ("TooMany", "`too_many`: past a limit."),
    500: ("Damaged", "`damaged`: the table's stored events cannot be read. Its audit says where."),
    503: ("Unavailable", "`unavailable`: the store cannot be reached. Repeat a move with its `key`."),
}
_RETRY_AFTER = {"description": "Seconds to wait, if waiting helps.", "schema": {"type": "integer"}}

SECURITY: list[Json] = [{}, {"token": []}, {"passphrase": []}, {"token": [], "passphrase": []}]


class Errors(BasePlugin):
    """Gives each operation the errors that one of its kind can answer with."""

    def operation_helper(self, path: str | None = None, operations: Json | None = None, **more: Any) -> None:
        for method, operation in (operations or {}).items():
            statuses = {400, 401, 429, 503}
            if "requestBody" in operation:
                statuses.add(413)
            if "{table_id}" in (path or "") or "{tournament_id}" in (path or ""):
                statuses |= {403, 404, 500} if method == "get" else {403, 404, 409, 422, 500}
            own = {str(status): answer for status, answer in operation["responses"].items()}
            own.pop("400", None)
            answers = {str(status): ERRORS[status][0] for status in statuses} | own
            operation["responses"] = dict(sorted(answers.items()))


def add_components(spec: APISpec) -> None:
    spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    spec.components.security_scheme(
        "passphrase",
        {"type": "apiKey", "in": "header", "name": "Timeglas-Passphrase", "description": "If there is one."},
    )
    for game in GAMES.values():
        spec.components.schema(game.view_schema.__name__, schema=game.view_schema)
    for status, (name, description) in ERRORS.items():
        answer: Json = {"description": description, "content": {"application/json": {"schema": ErrorAnswer}}}
        spec.components.response(
            name, answer | ({"headers": {"Retry-After": _RETRY_AFTER}} if status == 429 else {})
        )
