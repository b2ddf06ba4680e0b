"""Spares gunicorn work that it would repeat for every request. It has no settings for these."""

import time
from email.utils import formatdate
from functools import cache, lru_cache
from typing import Any

from gunicorn import util
from gunicorn.config import Config
from gunicorn.http import message, wsgi


class _Response(wsgi.Response):  # type: ignore[misc]
    """Sends the head and a whole body in one write, rather than two."""

    headers_sent: bool

    def write(self, body: bytes) -> None:
        if self.headers_sent or self._omits_body or len(body) != self.response_length:
            super().write(body)
            return
        lines = self.default_headers() + [f"{name}: {value}\r\n" for name, value in self.headers]
        whole = "".join(lines).encode("latin-1") + b"\r\n" + body
        self.headers_sent, self.sent = True, len(body)
        if (sent := self.sock.send(whole)) < len(whole):
            self.sock.sendall(whole[sent:])


@lru_cache(1)
def _date(second: int) -> str:
    return formatdate(second, usegmt=True)


def tune(config: Any) -> None:
    """Once the settings are final. They must trust no forwarded header."""
    # Each setting is otherwise found through `__getattr__`, many times a request.
    for name in config.settings.keys() - dir(Config):
        vars(config)[name] = getattr(config, name)
    wsgi.Response = _Response
    wsgi.WSGIErrorsWrapper = cache(wsgi.WSGIErrorsWrapper)
    util.http_date = lambda timestamp=None: _date(int(timestamp or time.time()))
    message.HeaderPolicy._peer_is_trusted_proxy = lambda request: False
