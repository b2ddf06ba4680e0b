"""The Flask app: the JSON API and the pages."""

import threading
import time
from contextlib import suppress

from flask import Flask, Response
from flask_compress import Compress
from htmx_flask import Htmx

from service.api import register_api
from service.context import Context
from service.http.arrival import register_arrivals
from service.http.bodies import checking_lengths
from service.http.clients import BehindProxies
from service.http.limits import Id, register_limits
from service.http.monitoring import register_monitoring
from service.library.samples import add_samples
from service.settings import Settings
from service.slices import in_slices
from service.store.errors import StoreError
from viewer import templating
from viewer.http import errors
from viewer.http.pasted import forgive_punctuation
from viewer.http.protection import add_security_headers
from viewer.pages import register_pages
from viewer.render import language
from viewer.render.assets import serve_assets
from viewer.site.entrance import close_to_strangers

WARM_UP_AFTER_SECONDS = 0.2
"""Moves that have waited out a restart go first."""


def create_app(settings: Settings | None = None) -> Flask:
    app = Flask(__name__, template_folder=templating.TEMPLATES)
    app.jinja_environment = templating.Environment
    # With no limit, finding a template takes no lock.
    app.jinja_options = {"cache_size": -1}
    settings = settings or Settings.from_environment()
    app.extensions["timeglas"] = Context(settings)
    app.url_map.converters["default"] = Id
    templating.configure(app.jinja_env)
    Htmx(app)
    serve_assets(app)
    _finish_responses(app)
    app.register_error_handler(Exception, errors.answer)
    register_api(app)
    register_pages(app)
    register_limits(app)
    register_monitoring(app)
    register_arrivals(app)
    app.before_request(forgive_punctuation)
    close_to_strangers(app)
    app.wsgi_app = checking_lengths(app.wsgi_app)  # type: ignore[method-assign, assignment]
    if settings.trusted_proxies:
        app.wsgi_app = BehindProxies(app.wsgi_app, settings.trusted_proxies)  # type: ignore[method-assign]
    return app


def _finish_responses(app: Flask) -> None:
    types = ["text/html", "text/css", "text/javascript", "image/svg+xml"]
    app.config.update(COMPRESS_MIMETYPES=types, COMPRESS_LEVEL=4, COMPRESS_REGISTER=False)
    compress = Compress(app).after_request

    @app.after_request
    def finish(response: Response) -> Response:
        # Compressing the API's answers would cost more than making them.
        add_security_headers(response)
        return response if response.content_type == "application/json" else compress(response)


def served_app() -> Flask:
    """As a server starts it: with its samples, and with whatever erasing a restart cut short."""
    app = create_app()
    ctx = app.extensions["timeglas"]
    ctx.tally.keep_reporting()
    threading.Thread(target=_warm_up, args=[app], daemon=True).start()
    with suppress(StoreError):
        add_samples(ctx)
        ctx.side_store.resume_aof_rewrite()
    return app


def _warm_up(app: Flask) -> None:
    """Left to their first use, a page's templates would hold up every table for a tenth of a second."""
    time.sleep(WARM_UP_AFTER_SECONDS)
    for name in in_slices(app.jinja_env.list_templates(extensions=["html"])):
        app.jinja_env.get_template(name)
    for code in in_slices(language.LANGUAGES):
        language.catalogue(code)
