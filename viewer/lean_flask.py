"""Flask without the work that it would do on every request for features that are not used here."""

from collections.abc import Callable
from functools import cache, lru_cache
from io import BytesIO
from typing import IO, Any

import flask
from flask.sessions import NullSession, SessionInterface
from htmx_flask.requests import HtmxAwareRequest
from werkzeug.exceptions import ClientDisconnected
from werkzeug.routing import Map, MapAdapter
from werkzeug.utils import cached_property

from service.crowd import give_way

_ADDRESS = (
    *("wsgi.url_scheme", "HTTP_HOST", "SERVER_NAME", "SERVER_PORT", "HTTP_CONNECTION", "HTTP_UPGRADE"),
    *("REQUEST_METHOD", "SCRIPT_NAME", "PATH_INFO", "QUERY_STRING"),
)
"""All that Werkzeug reads of a request to route it."""
_LONGEST_KEPT = 500


class _NoSessions(SessionInterface):
    """A caller is its cookie or token."""

    _none = NullSession()

    def open_session(self, app: flask.Flask, request: flask.Request) -> NullSession:
        return self._none


class Request(HtmxAwareRequest):  # type: ignore[misc]
    @cached_property
    def stream(self) -> IO[bytes]:
        """A body of stated length is read in one go. If it stops short, none of it is acted on."""
        length = self.content_length
        if not length or length > self.max_content_length:
            stream: IO[bytes] = super().stream
            return stream
        try:
            body = self.environ["wsgi.input"].read(length)
        except OSError:
            raise ClientDisconnected from None
        if len(body) < length:
            raise ClientDisconnected
        return BytesIO(body)


@lru_cache(1024)
def _routed(routes: Map, address: tuple[str | None, ...]) -> MapAdapter:
    """A table's requests come to the same few addresses, so each is matched once."""
    environ = {name: part for name, part in zip(_ADDRESS, address, strict=True) if part is not None}
    adapter = routes.bind_to_environ(environ, subdomain="")
    adapter.match = cache(adapter.match)  # type: ignore[method-assign]
    return adapter


class Flask(flask.Flask):
    session_interface = _NoSessions()

    def create_url_adapter(self, request: flask.Request | None) -> MapAdapter | None:
        if request is None:
            return None
        address = tuple(map(request.environ.get, _ADDRESS))
        if sum(map(len, filter(None, address))) > _LONGEST_KEPT:
            return super().create_url_adapter(request)
        return _routed(self.url_map, address)

    def full_dispatch_request(self) -> flask.Response:
        give_way()
        response = super().full_dispatch_request()
        give_way()
        return response

    def ensure_sync(self, func: Callable[..., Any]) -> Callable[..., Any]:
        """No view or hook is async."""
        return func
