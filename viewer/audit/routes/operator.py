"""The operator's page: whether all is well, open disputes, and every tournament and table."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request, url_for
from marshmallow import Schema

from events.errors import Damaged, Forbidden
from events.people.caller import hash_token
from events.refusal import N_
from service.audit import disputes, operator
from service.audit.health import health_of
from service.http.addresses import invitation_base
from service.http.context import current
from service.model.stored_table import StoredTable
from service.slices import in_slices
from service.store import keys
from service.version import VERSION
from viewer.audit.health import findings
from viewer.http.forms import Hint, form, query
from viewer.http.person import OPERATOR_COOKIE, person, set_secret_cookie
from viewer.http.replies import go_to, reply
from viewer.render.long_pages import render_in_slices
from viewer.table.routes.links import Link

pages = Blueprint("operator", __name__)


class Pages(Schema):
    disputes = Hint(1)
    tournaments = Hint(1)
    page = Hint(1)


@pages.get("/operator")
def show() -> Response:
    ctx, caller, asked = current(), person(), query(Pages)
    if not caller.operates:
        return reply(render_template("operator/entrance.html"))
    disputed = operator.page_of(ctx, caller, keys.DISPUTED_TABLES, asked["disputes"])
    page = render_in_slices(
        "operator/page.html",
        findings=findings(
            health_of(ctx, caller), ctx.settings, invitation_base(ctx.settings, request.host_url)
        ),
        version=VERSION,
        disputed=disputed,
        waiting=[
            (stored, case)
            for _, stored in in_slices(disputed.entries)
            if stored
            for case in _open_cases(stored)
        ],
        tournaments=operator.page_of_tournaments(ctx, caller, asked["tournaments"]),
        everything=operator.page_of(ctx, caller, keys.ALL_TABLES, asked["page"]),
        now=ctx.clock.now(),
    )
    return reply(page)


@pages.post("/operator")
def enter() -> Response:
    secret = form(Link)["secret"]
    if not operator.is_operator(current(), [hash_token(secret)]):
        raise Forbidden(
            N_("This link is incomplete, or no longer works. Run “timeglas operator” to get a new one.")
        )
    # Another query, so that the browser loads the page anew and drops the secret from its address bar.
    response = go_to(url_for(".show", page=1))
    set_secret_cookie(response, OPERATOR_COOKIE, secret)
    return response


@pages.post("/operator/leave")
def leave() -> Response:
    response = go_to(url_for("pages.front.show"))
    response.delete_cookie(OPERATOR_COOKIE)
    return response


def _open_cases(stored: StoredTable) -> list[disputes.Case]:
    with suppress(Damaged):
        return [case for case in disputes.cases(current(), stored) if not case.ruling]
    return []
