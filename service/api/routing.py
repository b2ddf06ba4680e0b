"""What every API route shares: how bodies are read, and how answers and errors are written."""

from collections.abc import Callable, Iterable
from typing import Any, NoReturn, Protocol, TypeVar, cast
from wsgiref.types import StartResponse, WSGIEnvironment

import msgspec
from flask import Request, Response
from flask_smorest import Blueprint
from marshmallow import RAISE, Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser
from werkzeug.datastructures import Headers
from werkzeug.exceptions import RequestEntityTooLarge

from events.refusal import N_
from service.failures import Failure
from service.limits.bodies import must_be_modest, too_deep
from service.problems import Malformed

PREFIX = "/api/v1"
COMMON_HEADERS = [("X-Content-Type-Options", "nosniff"), ("Cache-Control", "no-store")]
"""Of the API's answers and the pages alike."""

View = TypeVar("View", bound=Callable[..., Any])


class Error(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    rule = fields.String(required=True, allow_none=True)


class ErrorAnswer(Schema):
    error = fields.Nested(Error, required=True)


def body_of(request: Request) -> bytes:
    body = request.get_data()
    # A body of unstated length is cut off at the limit without a word.
    if len(body) == request.max_content_length and not request.content_length:
        raise RequestEntityTooLarge
    return body


def _quotes(json: bytes) -> int:
    """Two for each string. The decoder drops a repeated key unasked, which shows as a missing string."""
    return json.replace(b"\\\\", b"").replace(b'\\"', b"").count(b'"')


class _Parser(FlaskParser):
    DEFAULT_VALIDATION_STATUS = 400
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"json": RAISE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Whatever the Content-Type: tokens, not cookies, guard this API."""
        try:
            body = msgspec.json.decode(raw := body_of(req))
        except (msgspec.DecodeError, UnicodeDecodeError) as error:
            raise Malformed(N_("The body is not valid JSON: %(cause)s"), cause=str(error)) from None
        except RecursionError:
            raise too_deep() from None
        if not isinstance(body, dict):
            raise Malformed(N_("The body must be a JSON object."))
        must_be_modest(raw, body)
        if _quotes(raw) != _quotes(msgspec.json.encode(body)):
            raise Malformed(N_("The body has the same key twice in one object."))
        return body

    def handle_error(self, error: ValidationError, *args: Any, **kwargs: Any) -> NoReturn:
        assert isinstance(error.messages, dict)
        (messages,) = error.messages.values()  # webargs files them under their location
        raise Malformed.by(ValidationError(messages))


class Routes(Protocol):
    """The typed face of flask-smorest's blueprint, which has no annotations."""

    def get(self, rule: str) -> Callable[[View], View]: ...
    def post(self, rule: str) -> Callable[[View], View]: ...
    def put(self, rule: str) -> Callable[[View], View]: ...
    def delete(self, rule: str) -> Callable[[View], View]: ...
    def arguments(self, schema: type[Schema], **options: Any) -> Callable[[View], View]: ...
    def response(
        self, status: int, schema: type[Schema] | None = None, **options: Any
    ) -> Callable[[View], View]: ...
    def alt_response(self, status: int, **options: Any) -> Callable[[View], View]: ...
    def doc(self, **documentation: Any) -> Callable[[View], View]: ...
    def before_request(self, check: View) -> View: ...


class _Blueprint(Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()

    def arguments(self, schema: type[Schema], **options: Any) -> Any:
        """Given a class, webargs would build the schema anew for every request."""
        return super().arguments(schema(), **options)


def blueprint(name: str, description: str) -> Routes:
    routes: Routes = _Blueprint(f"api_{name}", __name__, url_prefix=PREFIX, description=description)
    return routes


class Answer(Response):
    """JSON in one piece, which needs none of what Werkzeug does for streams, files and redirects."""

    def __init__(self, json: bytes, status: int) -> None:
        headers = Headers(COMMON_HEADERS)
        headers.add("Content-Length", len(json))
        super().__init__([json], status, headers, content_type="application/json")

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        start_response(self.status, list(self.headers))
        return () if environ["REQUEST_METHOD"] == "HEAD" else cast(list[bytes], self.response)


def answer(body: object, status: int = 200) -> Response:
    """Answers are built from allow-lists, so they skip a dump; tests hold them to their schemas."""
    return Answer(body if isinstance(body, bytes) else msgspec.json.encode(body), status)


def error_answer(failure: Failure) -> Response:
    error = {"code": failure.code, "message": str(failure.words), "rule": failure.rule}
    response = answer({"error": error}, failure.status)
    if failure.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
