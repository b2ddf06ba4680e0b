"""Turning a device's notices on and off."""

from urllib.parse import urlsplit

from flask import Blueprint, Response, request
from marshmallow import Schema

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.notices import devices, push_key
from service.notices.devices import Subscription, Wording
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, reply
from viewer.render.language import gettext, locale

pages = Blueprint("notices", __name__)


class Subscribed(Schema):
    endpoint = text()
    p256dh = text()
    auth = text()


def wording() -> Wording:
    return Wording(
        locale(),
        turn=gettext("%(name)s, it is your turn."),
        clock=gettext("%(name)s, your turn runs out in %(time)s."),
        finished=gettext("The game is over. See how it went."),
        abandoned=gettext("The game has been abandoned."),
    )


@pages.get("/notices")
def offer() -> Response:
    ctx = current()
    is_on = devices.device_of(ctx, person()) is not None
    return dialog("notices/dialog.html", is_on=is_on, key=push_key.for_browsers(ctx))


@pages.post("/notices")
@limited(rates.DEVICES)
def turn_on() -> Response:
    ctx = current()
    host = urlsplit(ctx.settings.public_url or request.host_url).hostname or ""
    devices.subscribe(ctx, person(), Subscription(**form(Subscribed)), wording(), host[:253])
    return reply("", 204)


@pages.post("/notices/off")
def turn_off() -> Response:
    devices.unsubscribe(current(), person())
    return reply("", 204)
