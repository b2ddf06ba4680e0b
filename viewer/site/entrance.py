"""A server with a passphrase asks for it at whatever address was opened, so a link's #secret stays put."""

from flask import Blueprint, Flask, Response, abort, current_app, render_template, request, url_for
from marshmallow import Schema

from events.errors import Closed
from events.refusal import N_
from service.context import Context
from service.http.answers import PREFIX
from service.http.clients import network_of
from service.http.limits import unlimited
from service.http.passphrase import Passphrase
from viewer.http.forms import form, text
from viewer.http.person import secrets_in, set_secret_cookie
from viewer.http.preferences import choose_language
from viewer.http.replies import go_to, htmx, reply

COOKIE = "timeglas-pass"
HEADER = "Timeglas-Passphrase"
OPEN = frozenset(
    {"static", "health", "pages.entrance.enter", "pages.preferences.choose"}
    | {"installing.manifest", "installing.service_worker"}
)

pages = Blueprint("entrance", __name__)


class Guess(Schema):
    passphrase = text()


def close_to_strangers(app: Flask) -> None:
    ctx: Context = app.extensions["timeglas"]
    if ctx.settings.has_passphrase:
        app.extensions["passphrase"] = Passphrase(ctx)
        app.before_request(_stop_strangers)


@pages.post("/passphrase")
@unlimited
def enter() -> Response:
    passphrase: Passphrase = current_app.extensions.get("passphrase") or abort(404)
    passphrase.check(form(Guess)["passphrase"], network_of(request.remote_addr))
    response = reply("", 204, refresh=True) if htmx() else go_to(url_for("pages.front.show"))
    set_secret_cookie(response, COOKIE, passphrase.browser_pass)
    return response


def _stop_strangers() -> Response | None:
    passphrase: Passphrase = current_app.extensions["passphrase"]
    if request.endpoint in OPEN or any(map(passphrase.admits, secrets_in(COOKIE))):
        return None
    if guess := request.headers.get(HEADER):
        # WSGI reads a header's bytes as Latin-1.
        passphrase.check(guess.encode("latin-1").decode(errors="replace"), network_of(request.remote_addr))
        return None
    if request.path.startswith(PREFIX) or request.endpoint == "metrics":
        raise Closed(N_("This server has a passphrase. Send it in the header “%(header)s”."), header=HEADER)
    if htmx():
        return reply("", 401, refresh=True)
    choose_language()
    return reply(render_template("entrance.html"), 401)
