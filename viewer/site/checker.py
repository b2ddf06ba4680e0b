"""This server's copy of the standalone checker."""

from pathlib import Path

from flask import Blueprint, Response, send_file
from marshmallow import Schema

from events.fields import Switch
from service.http.context import current
from viewer.http.forms import query

CHECKER = Path(__file__).with_suffix(".html")
# Its scripts are inline. The file's own policy forbids requests, and the sandbox keeps it from players' keys.
POLICY = "sandbox allow-scripts; frame-ancestors 'none'"

pages = Blueprint("checker", __name__)


class Wish(Schema):
    save = Switch()


@pages.app_template_global()
def hosted_checker() -> str | None:
    return current().settings.checker_url


@pages.get("/checker")
def show() -> Response:
    response = send_file(CHECKER, as_attachment=query(Wish)["save"], download_name="timeglas-checker.html")
    response.headers["Content-Security-Policy"] = POLICY
    return response
