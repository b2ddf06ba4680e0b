"""Somewhere to paste a link: an installed app has no address bar."""

import re

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema

from events.errors import Malformed
from events.refusal import N_
from service.http.limits import unlimited
from viewer.http.forms import form, text
from viewer.http.replies import go_to
from viewer.http.sharing import shared_link

# A whole message may be pasted. A path that began with two slashes would name another host.
_LINK = re.compile(r"(?P<server>https?://[\w.:\[\]-]+)(?P<place>/(?![/\\])[!-~]*)?", re.ASCII | re.IGNORECASE)

pages = Blueprint("open_link", __name__)


class Pasted(Schema):
    link = text()


@pages.get("/open")
def offer() -> str:
    return render_template("open_link.html")


@pages.post("/open")
@unlimited
def follow() -> Response:
    link = _LINK.search(form(Pasted)["link"])
    if link is None:
        raise Malformed(N_("That is not a link. Copy all of it, and try again."))
    if link["server"].lower() not in (request.host_url.rstrip("/").lower(), shared_link("").url.lower()):
        raise Malformed(N_("That link is for another server: %(server)s."), server=link["server"][:100])
    return go_to(link["place"] or "/")
