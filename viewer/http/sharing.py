"""Links for other devices, with their QR codes."""

from dataclasses import dataclass

import segno
from flask import request
from markupsafe import Markup

from service.http.addresses import follows_network, invitation_base
from service.http.context import current


@dataclass(frozen=True)
class SharedLink:
    url: str
    reaches_others: bool
    """False on a server that listens on this machine alone."""
    can_change: bool = False
    """Whether it has the address that the network has given this machine."""

    @property
    def qr_code(self) -> Markup:
        code = segno.make(self.url, error="m", micro=False)
        return Markup(code.svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None))


def shared_link(path: str, secret: str | None = None) -> SharedLink:
    """A secret goes after the #, which browsers send to no server, log or Referer."""
    base = invitation_base(current().settings, request.host_url)
    url = (base or request.host_url.rstrip("/")) + path + (f"#{secret}" if secret else "")
    return SharedLink(url, base is not None, follows_network(current().settings, request.host_url))
