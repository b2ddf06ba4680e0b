"""A read-only replay for a frame on another site. It stands apart from the pages, and knows no cookie."""

from dataclasses import replace
from typing import Any
from urllib.parse import urlencode

from flask import Blueprint, Response, render_template, request
from marshmallow import Schema

from events.canonical import Json
from events.fields import Switch
from service.http.context import current
from service.http.errors import failure_of
from service.library.embedding import embedded
from service.model.stored_table import StoredTable
from viewer.games import presenter_of
from viewer.http.forms import Hint, query
from viewer.http.positions import asked_ahead, is_kept, positions_in, revision_of
from viewer.http.preferences import CHOICES
from viewer.http.protection import POLICY
from viewer.http.replies import htmx, reply
from viewer.library.report.boards import packed
from viewer.library.report.links import published_links
from viewer.library.report.material import shared_notes
from viewer.library.report.quiz import quiz_of
from viewer.library.report.stops import move_stop, with_question
from viewer.render.language import language, worded
from viewer.studio.review import seq_of_move

frames = Blueprint("embed", __name__)


class Place(Schema):
    move = Hint(0)
    to = Hint()
    """A button's, which counts before the slider's."""
    answer = Switch()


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
def show(code: str) -> Response:
    stored, asked = embedded(current(), code), query(Place)
    history, notes = stored.history, shared_notes(current(), stored)
    last = history.move_number(history.last.seq)
    revision = revision_of(history.last.hash, stored.roster, notes)
    looks = {"language": language.get(), "theme": _chosen("theme")}
    links = published_links(stored, lambda number, line: f"?{urlencode({'move': number} | looks)}")
    moves = [asked["move"] if asked["to"] is None else asked["to"], *asked_ahead()]
    positions = (
        _position(stored, notes, min(one, last), asked["answer"]) | {"links": links} for one in moves
    )
    if htmx():
        return positions_in(
            "embed/position.html", () if is_kept(revision) else positions, revision, is_public=True
        )
    page = render_template(
        "embed/replay.html",
        **next(positions),
        stored=stored,
        presenter=presenter_of(stored.table.game),
        revision=revision,
        last=last,
        theme=looks["theme"],
    )
    return reply(page)


def _position(stored: StoredTable, notes: list[Json], move: int, is_answered: bool) -> dict[str, Any]:
    history, names = stored.history, stored.roster.names
    after = history.until(seq_of_move(history, move) or 1)
    moves = [history.move_number(note["seq"]) for note in notes]
    stop, scene = move_stop(after, names, [note for note, on in zip(notes, moves, strict=True) if on == move])
    stop = replace(stop, undone=history.deal.step + move in history.undone_steps())
    stop, scene = [*with_question((stop, scene), after)][-1 if is_answered else 0]
    quiz = stop.question and packed(quiz_of(stop.question, names))
    return {"stop": stop, "scene": scene, "quiz": quiz, "move": move, "noted": sorted({*moves})}
