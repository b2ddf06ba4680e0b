"""Reading a request's body, within limits: checking a vast one would hold up everybody's moves."""

import re
from collections.abc import Iterable
from itertools import islice
from json import JSONDecodeError
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

from flask import Request
from werkzeug.exceptions import RequestEntityTooLarge

from events.errors import Malformed
from events.record.strict_json import DEEPEST, RepeatedKey, TooDeep, Unreadable, WrongNumber, parse_json
from events.refusal import N_

BODY_BYTES = 1_000_000
MOST_VALUES = 1000

_TOKEN = re.compile(rb'"(?:[^"\\]++|\\.)*+"?|\[\s*+\]|\{\s*+\}|[,\[{]', re.DOTALL)


def checking_lengths(app: WSGIApplication) -> WSGIApplication:
    """Werkzeug refuses a body that stops short of its stated length, unless the server vouches for it."""

    def checked(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        if environ.get("CONTENT_LENGTH"):
            environ.pop("wsgi.input_terminated", None)
        return app(environ, start_response)

    return checked


def body_of(request: Request) -> bytes:
    body = request.get_data()
    # A body of unstated length is cut off at the limit without a word.
    if len(body) == request.max_content_length and not request.content_length:
        raise RequestEntityTooLarge
    return body


def json_in(raw: bytes) -> Any:
    try:
        return parse_json(_modest(raw).decode())
    except TooDeep:
        raise _too_deep() from None
    except RepeatedKey:
        raise Malformed(N_("The body has the same key twice in one object.")) from None
    except WrongNumber as error:
        raise Malformed(error.template, **error.values) from None
    except (JSONDecodeError, UnicodeDecodeError, Unreadable) as error:
        raise Malformed(N_("The body is not valid JSON: %(cause)s"), cause=str(error)) from None


def _modest(raw: bytes) -> bytes:
    """Counts before anything is parsed: a value follows each comma, and each bracket that is not empty."""
    if len(raw) > MOST_VALUES:
        tokens = [token[0] for token in islice(_TOKEN.finditer(raw), 4 * MOST_VALUES)]
        if sum(token in (b",", b"[", b"{") for token in tokens) > MOST_VALUES:
            if b"," not in tokens:
                raise _too_deep()
            raise Malformed(N_("The body holds more than %(limit)s values."), limit=MOST_VALUES)
    return raw


def _too_deep() -> Malformed:
    return Malformed(N_("The body is nested too deeply: the limit is %(limit)s levels."), limit=DEEPEST)
