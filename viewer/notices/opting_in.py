"""Turning a device's notices on and off."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, request
from marshmallow import Schema

from service.http import rates
from service.http.context import current
from service.http.limits import limited, unlimited
from service.notices import devices, push_key
from service.notices.devices import Subscription, Wording
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, reply
from viewer.render.language import gettext, locale

pages = Blueprint("notices", __name__)


class Endpoint(Schema):
    endpoint = text()


class Subscribed(Endpoint):
    p256dh = text()
    auth = text()


def wording() -> Wording:
    return Wording(
        locale(),
        turn=gettext("%(name)s, it is your turn."),
        clock=gettext("%(name)s, your turn runs out in %(time)s."),
        finished=gettext("The game is over. See how it went."),
        abandoned=gettext("The game has been abandoned."),
        asked=gettext("Someone wants to get in as you. If it is not you, say no."),
        seated=gettext("%(name)s, the next round is seated. Go to your table."),
        vote=gettext("A proposal needs your answer"),
        answer=gettext("A dispute needs your answer"),
        ruling=gettext("A dispute needs your ruling"),
    )


@pages.get("/notices")
def offer() -> Response:
    return dialog("notices/dialog.html")


@pages.get("/notices/key")
def key() -> Response:
    return reply(push_key.for_browsers(current()))


@pages.post("/notices/check")
@unlimited
def check() -> Response:
    """A device asks this on each visit: "on", "refused", or "off" if it must subscribe anew."""
    ctx, caller = current(), person()
    device = devices.device_of(ctx, caller, form(Endpoint)["endpoint"])
    if device is None:
        return reply("off")
    devices.keep_current(ctx, caller, device, wording())
    return reply("refused" if devices.is_refused(ctx, device) else "on")


@pages.post("/notices")
@limited(rates.DEVICES)
def turn_on() -> Response:
    ctx = current()
    host = urlsplit(ctx.settings.public_url or request.host_url).hostname or ""
    devices.subscribe(ctx, person(), Subscription(**form(Subscribed)), wording(), host[:253])
    return reply("", 204)


@pages.post("/notices/off")
def turn_off() -> Response:
    devices.unsubscribe(current(), person(), form(Endpoint)["endpoint"])
    return reply("", 204)
