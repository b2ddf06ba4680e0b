"""Static files are linked under a digest of them all, so a browser need not ask for forty on every page.

It is a folder in the address rather than a query, since scripts import one another by relative paths.
"""

import hashlib
import re
from functools import cache
from typing import Any

from flask import Flask, Response, send_from_directory

from service.version import VERSION
from viewer.render.styles import STATIC

YEAR = 365 * 86_400

_ADDRESS = re.compile("(?:([0-9a-f]{12})/)?(.*)", re.DOTALL)


@cache
def digest_of_assets() -> str:
    digest = hashlib.sha256(VERSION.encode())
    for path in sorted(path for path in STATIC.rglob("*") if path.is_file()):
        digest.update(path.relative_to(STATIC).as_posix().encode() + path.read_bytes())
    return digest.hexdigest()[:12]


def serve_assets(app: Flask) -> None:
    app.view_functions["static"] = _static_file
    app.url_defaults(_add_digest)


def _add_digest(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        values["filename"] = f"{digest_of_assets()}/{values['filename']}"


def _static_file(filename: str) -> Response:
    """A page from before an upgrade gets today's file, which it must not keep under the old name."""
    address = _ADDRESS.fullmatch(filename)
    assert address
    return send_from_directory(STATIC, address[2], max_age=YEAR if address[1] == digest_of_assets() else None)
