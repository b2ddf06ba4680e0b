"""Answers a failure as JSON, as a notice for htmx to show, or as a whole page."""

from flask import Response, render_template, request, url_for
from werkzeug.exceptions import MethodNotAllowed

from events.errors import TooFast
from events.games import GAMES
from service.http.answers import PREFIX, error_answer
from service.http.context import current
from service.http.errors import failure_of
from viewer.games import presenter_of
from viewer.http.preferences import choose_language
from viewer.http.replies import htmx, reply
from viewer.render.language import worded


def answer(error: Exception) -> Response:
    failure = failure_of(error)
    if request.path.startswith(PREFIX) or request.path in ("/healthz", "/metrics"):
        response = error_answer(failure)
    else:
        choose_language()
        words = {"message": worded(failure.words), "rule": failure.rule, "rule_url": rule_url(failure.rule)}
        if htmx():
            notice = render_template("parts/notice.html", **words)
            response = reply(notice, failure.status, retarget="#notice", reswap="innerHTML")
        else:
            response = reply(render_template("error.html", status=failure.status, **words), failure.status)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    if isinstance(error, TooFast):
        response.headers["Retry-After"] = str(error.retry_after)
        current().tally.counts["limited", error.limit] += 1
    return response


def rule_url(rule: str | None) -> str | None:
    game = next((game.id for game in GAMES.values() if rule in presenter_of(game).rules), None)
    return game and url_for("pages.rules.show", game_id=game, _anchor=rule)
