"""What every API route shares: how it is declared, and how its body is read."""

from collections.abc import Callable
from typing import Any, NoReturn, Protocol, TypeVar

from flask import Request
from flask_smorest import Blueprint
from marshmallow import RAISE, Schema, ValidationError, fields
from webargs.flaskparser import FlaskParser

from events.errors import Malformed
from events.refusal import N_
from service.http.answers import PREFIX
from service.http.bodies import body_of, json_in

View = TypeVar("View", bound=Callable[..., Any])


class Error(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    rule = fields.String(required=True, allow_none=True)


class ErrorAnswer(Schema):
    error = fields.Nested(Error, required=True)


class _Parser(FlaskParser):
    DEFAULT_VALIDATION_STATUS = 400
    DEFAULT_UNKNOWN_BY_LOCATION = FlaskParser.DEFAULT_UNKNOWN_BY_LOCATION | {"json": RAISE}

    def load_json(self, req: Request, schema: Schema) -> Any:
        """Whatever the Content-Type: tokens, not cookies, guard this API."""
        raw = body_of(req)
        body = json_in(raw) if raw or not getattr(schema, "may_be_absent", False) else {}
        if not isinstance(body, dict):
            raise Malformed(N_("The body must be a JSON object."))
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
