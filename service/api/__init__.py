"""The JSON API under /api/v1, and its OpenAPI document, made from the same schemas."""

from flask import Flask
from flask_smorest import Api

from service.api import (
    analysis,
    audit,
    branches,
    disputes,
    document,
    leaving,
    library,
    live,
    moves,
    notes,
    pausing,
    records,
    seat_requests,
    server,
    suggestions,
    tables,
    tournaments,
    variations,
)
from service.api.routing import ErrorAnswer
from service.http.answers import PREFIX
from service.http.bodies import BODY_BYTES
from service.version import VERSION

BLUEPRINTS = (
    server.routes,
    tables.routes,
    moves.routes,
    live.routes,
    suggestions.routes,
    pausing.routes,
    leaving.routes,
    seat_requests.routes,
    analysis.routes,
    notes.routes,
    variations.routes,
    branches.routes,
    audit.routes,
    disputes.routes,
    records.routes,
    library.routes,
    tournaments.routes,
)


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorAnswer
    DEFAULT_ERROR_RESPONSE_NAME = None

    def _register_error_handlers(self) -> None:
        """The app has one handler, for the API and the pages alike."""


def register_api(app: Flask) -> None:
    app.config.update(
        API_TITLE="Timeglas",
        API_VERSION=VERSION,
        OPENAPI_VERSION="3.1.0",
        OPENAPI_URL_PREFIX=PREFIX,
        MAX_CONTENT_LENGTH=BODY_BYTES,
        MAX_FORM_MEMORY_SIZE=BODY_BYTES,
    )
    api = _Api(app, spec_kwargs={"security": document.SECURITY, "extra_plugins": [document.Errors()]})
    document.add_components(api.spec)
    for blueprint in BLUEPRINTS:
        api.register_blueprint(blueprint)
    app.add_url_rule("/healthz", view_func=server.health)
