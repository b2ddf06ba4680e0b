"""Any failure of a request as one shape, for the API and the pages to answer with."""

import logging
from dataclasses import dataclass

from gunicorn.http.errors import ParseException
from marshmallow import ValidationError
from werkzeug.exceptions import ClientDisconnected, HTTPException, RequestEntityTooLarge
from wsproto.utilities import RemoteProtocolError

from events.errors import AGAINST_THE_RULES, Malformed, NotFound, RequestError, TooLarge, Unavailable
from events.refusal import N_, Refusal, WordedError
from service.store.errors import StoreError

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Failure:
    status: int
    code: str
    words: WordedError
    rule: str | None = None


def failure_of(error: Exception) -> Failure:
    if isinstance(error, Refusal):
        return Failure(422, AGAINST_THE_RULES, error, error.rule)
    known = _as_request_error(error)
    if known:
        return Failure(known.status, known.code, known)
    if isinstance(error, HTTPException) and error.code and error.code < 500:
        code = Malformed.code if error.code == 400 else error.name.lower().replace(" ", "_")
        return Failure(error.code, code, WordedError("%(text)s", text=error.description))
    log.error("a request failed", exc_info=error)
    return Failure(
        500, "server_error", WordedError(N_("Something went wrong on the server. Its log says what."))
    )


def _as_request_error(error: Exception) -> RequestError | None:
    if isinstance(error, RequestError):
        return error
    if isinstance(error, ValidationError):
        return Malformed.by(error)
    if isinstance(error, StoreError):
        # Only the kind: the text of a Redis error can quote the command that failed.
        log.warning("the store failed: %s", type(error).__name__)
        return Unavailable(
            N_("The server cannot reach its store just now. Nothing is lost; try again shortly.")
        )
    if isinstance(error, ParseException | RemoteProtocolError):
        return Malformed(N_("The request's chunks or WebSocket handshake are not well formed."))
    if isinstance(error, ClientDisconnected):
        return Malformed(N_("The request ended before its body did, so nothing was done."))
    if isinstance(error, RequestEntityTooLarge):
        return TooLarge(N_("The request is too large: the limit is 1 MB."))
    if isinstance(error, HTTPException) and error.code == 404:
        return NotFound(N_("There is nothing at this address."))
    return None
