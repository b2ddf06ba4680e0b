"""The Flask app: the JSON API and the pages."""

import gc
from contextlib import suppress

from flask import Response
from flask_compress import Compress
from htmx_flask import Htmx
from redis import RedisError

from service.api import register_api
from service.api.routing import Answer
from service.limits.clients import BehindProxies
from service.samples import add_samples
from service.settings import Settings
from service.store.forgetting import resume_forgetting
from service.timeglas import Timeglas
from viewer import errors, templating
from viewer.editions import serve_editions
from viewer.lean_flask import Flask, Request
from viewer.limits import Id, register_limits
from viewer.monitoring import register_monitoring
from viewer.pages import register_pages
from viewer.pages.entrance import close_to_strangers
from viewer.protection import add_security_headers


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__, template_folder=templating.TEMPLATES)
    settings = settings or Settings.from_environment()
    app.extensions["timeglas"] = Timeglas(settings)
    app.url_map.converters["default"] = Id
    templating.configure(app.jinja_env)
    Htmx(app)
    app.request_class = Request
    serve_editions(app)
    _finish_responses(app)
    app.register_error_handler(Exception, errors.answer)
    register_api(app)
    register_pages(app)
    register_limits(app)
    register_monitoring(app)
    close_to_strangers(app)
    if settings.trusted_proxies:
        app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign]
    return app


def _finish_responses(app: Flask) -> None:
    types = ["text/html", "text/css", "text/javascript", "image/svg+xml"]
    app.config.update(COMPRESS_MIMETYPES=types, COMPRESS_LEVEL=4, COMPRESS_REGISTER=False)
    compress = Compress(app).after_request

    @app.after_request
    def finish(response: Response) -> Response:
        # The API's answers come with their headers, and compressing them would cost more than making them.
        return response if isinstance(response, Answer) else compress(add_security_headers(response))


def served_app() -> Flask:
    """As a server starts it: with its samples, and with whatever erasing a restart cut short."""
    app = create_app()
    timeglas = app.extensions["timeglas"]
    timeglas.tally.keep_reporting()
    # Cached tables are many long-lived objects, which the collector would walk again and again.
    gc.freeze()
    gc.set_threshold(20_000, 20, 50)
    with suppress(RedisError):
        add_samples(timeglas)
        resume_forgetting(timeglas.redis)
    return app
