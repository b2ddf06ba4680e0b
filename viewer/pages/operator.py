"""The operator's page: every table, and the disputes that wait for a ruling."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request, url_for

from events.refusal import N_
from service import disputes, operator
from service.caller import holder_of
from service.problems import Damaged, Forbidden
from service.sitting import Sitting
from service.store.indexes import ALL_TABLES, DISPUTED_TABLES
from service.timeglas import current
from viewer.hypermedia import go_to, reply
from viewer.person import OPERATOR_COOKIE, person, set_secret_cookie

pages = Blueprint("operator", __name__)


@pages.get("/operator")
def show() -> Response:
    timeglas, caller, asked = current(), person(), request.args
    if not caller.operates:
        return reply(render_template("operator/entrance.html"))
    disputed = operator.page_of(timeglas, caller, DISPUTED_TABLES, asked.get("disputes", 1, type=int))
    page = render_template(
        "operator/page.html",
        disputed=disputed,
        waiting=[
            (sitting, case) for _, sitting in disputed.tables if sitting for case in _open_cases(sitting)
        ],
        everything=operator.page_of(timeglas, caller, ALL_TABLES, asked.get("page", 1, type=int)),
        now=timeglas.clock.now(),
    )
    return reply(page)


@pages.post("/operator")
def enter() -> Response:
    secret = request.form.get("secret", "")
    if not operator.is_operator(current(), [holder_of(secret)]):
        raise Forbidden(
            N_("This link is incomplete, or has been revoked. “timeglas operator” prints a new one.")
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


def _open_cases(sitting: Sitting) -> list[disputes.Case]:
    with suppress(Damaged):
        return [case for case in disputes.cases(current(), sitting) if not case.ruling]
    return []
