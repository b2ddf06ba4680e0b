"""A read-only replay for a frame on another site. It stands apart from the pages, and knows no cookie."""

from bisect import bisect_left
from dataclasses import replace

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema

from service.http.context import current
from service.http.errors import failure_of
from service.library.embedding import embedded
from service.model.caller import Caller
from service.review.notes import note_store
from viewer.games import PRESENTERS
from viewer.http.forms import Hint, query
from viewer.http.preferences import CHOICES
from viewer.http.protection import POLICY
from viewer.http.replies import htmx, reply
from viewer.library.report.stops import move_stop, undone_steps
from viewer.render.language import language, worded

frames = Blueprint("embed", __name__)


class Place(Schema):
    move = Hint(0)
    to = Hint()
    """A button's, which counts before the slider's."""


def _chosen(preference: str) -> str:
    chosen = request.args.get(preference)
    return chosen if chosen in CHOICES[preference] else CHOICES[preference][0]


@frames.before_request
def choose_language() -> None:
    language.set(_chosen("language"))


@frames.after_request
def allow_framing(response: Response) -> Response:
    response.headers["Content-Security-Policy"] = POLICY.replace("frame-ancestors 'none'; ", "")
    return response


@frames.errorhandler(Exception)
def say_why(error: Exception) -> Response:
    failure = failure_of(error)
    page = render_template("embed/frame.html", theme=_chosen("theme"), message=worded(failure.words))
    return reply(page, failure.status)


@frames.get("/embed/<string:code>")
def show(code: str) -> str:
    stored, asked = embedded(current(), code), query(Place)
    history = stored.history
    deal = history.deal.step
    last = history.last.step - deal
    move = min(asked["move"] if asked["to"] is None else asked["to"], last)
    shown = history.until(1 + bisect_left(history.events, deal + move, key=lambda event: event.step))
    shared = note_store.visible(current(), stored, Caller())
    moves = [max(history.events[note.seq - 1].step - deal, 0) for note in shared]
    here = [note.published(stored.roster) for note, on in zip(shared, moves, strict=True) if on == move]
    stop, scene = move_stop(shown, stored.roster.names, here)
    return render_template(
        "embed/position.html" if htmx() else "embed/replay.html",
        stored=stored,
        presenter=PRESENTERS[stored.table.game.id],
        stop=replace(stop, undone=deal + move in undone_steps(history)),
        scene=scene,
        move=move,
        last=last,
        has_notes=bool(shared),
        next_note=next((on for on in moves if on > move), None),
        theme=_chosen("theme"),
    )
