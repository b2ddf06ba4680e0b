"""Answers in JSON."""

import msgspec
from flask import Response

from service.http.errors import Failure

PREFIX = "/api/v1"


def answer(body: object, status: int = 200) -> Response:
    """Answers are built from allow-lists, so they skip a dump; tests hold them to their schemas."""
    return Response(msgspec.json.encode(body), status, content_type="application/json")


def error_answer(failure: Failure) -> Response:
    error = {"code": failure.code, "message": str(failure.words), "rule": failure.rule}
    response = answer({"error": error}, failure.status)
    if failure.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
