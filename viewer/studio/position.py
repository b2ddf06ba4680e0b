"""What is drawn again at every step of a drag. None of it grows with the length of the game."""

import json
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain
from typing import Any

from babel.units import format_unit
from flask import Response
from marshmallow import Schema

from events.bots.analysis import chances
from events.errors import TooFast
from service.slices import in_slices
from viewer.games.narration import narrate
from viewer.games.scene import Mark
from viewer.http.forms import Hint, query, text
from viewer.http.positions import asked_ahead, is_kept, positions_in
from viewer.render.language import duration, locale, worded
from viewer.studio import extensions, notes, what_if
from viewer.studio.chart import stacked
from viewer.studio.practice import practice_of
from viewer.studio.review import Panel, Review
from viewer.studio.verdicts import percent

TEMPLATE, REFUSED = "studio/position.html", "analysis/refused.html"


class Sketch(Schema):
    note = text()
    shapes = text()
    held = text(data_key="from")
    notes_from = Hint(0)
    line = text()
    practice = text()
    tried = text()


def position_update(review: Review) -> Response:
    """This position, and those that are asked for ahead if they may be kept."""
    if is_kept(review.commentary.revision):
        return positions_in(TEMPLATE, (), review.commentary.revision)
    first = position_context(review)
    ahead = (position_context(review.moved_to(at)) for at in (asked_ahead() if first["revision"] else ()))
    has_no_secret = review.eyes is None or review.stored.table.has_ended
    return positions_in(TEMPLATE, chain([first], ahead), first["revision"], has_no_secret)


def position_context(review: Review) -> dict[str, Any]:
    asked, step = query(Sketch), review.scene.last_step
    every, sketch = notes.notes_here(review), notes.sketched(asked["shapes"])
    first = asked["notes_from"] if asked["notes_from"] < len(every) else 0
    here = [notes.shown(review, note) for note in in_slices(every[first : first + notes.NOTES_A_PAGE])]
    try:
        practice, refused = practice_of(review), []
    except TooFast as error:
        practice, refused = None, [_refusal(error)]
    captions = [practice.card] if practice else refused + _made(extensions.CAPTIONS, review)
    panels = [] if practice else _made(extensions.PANELS, review)
    marks = [
        *(mark for panel in (*captions, *panels) for mark in panel.marks),
        *(mark for note in here if note["id"] != asked["note"] for mark in notes.marks_of(note)),
        *sketch,
        *([Mark(asked["held"], kind="held")] if asked["held"] else ()),
    ]
    win = chances(review.history.table) if review.stored.table.has_ended and not practice else ()
    gone = "" if review.node else asked["line"]
    # Not to be cached: a rate limit ends, and playing the move again brings a variation back.
    is_passing = gone or any(panel.template == REFUSED for panel in (*captions, *panels))
    return {
        "review": review,
        "revision": "" if is_passing else review.commentary.revision,
        "scene": practice.scene
        if practice
        else replace(what_if.scene_of(review), marks=list(dict.fromkeys(marks))),
        "spots": review.presenter.spots(review.scene),
        "sentences": narrate(step, review.scene),
        "took": time_taken(review),
        "events": [(event, json.dumps(event.data, ensure_ascii=False)) for event in step],
        "when": datetime.fromtimestamp(step[0].at / 1000, UTC),
        "rules": review.presenter.rules_applied(step),
        "standings": [(seat, percent(win[seat])) for seat in reversed(stacked(len(win), review.followed))],
        "notes": here,
        "notes_from": first,
        "note_count": len(every),
        "trying": query(what_if.Trying),
        "gone": gone,
        "sketch": sketch,
        "captions": captions,
        "panels": panels,
        "practice": asked["practice"] if practice else "",
        "tried": asked["tried"],
        "author_of": notes.author_of,
        "marks_of": notes.marks_of,
        "shape_words": notes.shape_words,
    }


def time_taken(review: Review) -> str | None:
    """From when the player was last asked anew, which a rival's token in between does not change."""
    history, first = review.history, review.scene.last_step[0]
    if review.node or "move" not in first.data or first.seat is None:
        return None
    asked = history.events[history.positions[-2].prompts[first.seat] - 1]
    seconds = (first.at - asked.at) / 1000
    if seconds >= 120:
        return duration(seconds)
    return format_unit(round(seconds, 1 if seconds < 10 else 0), "duration-second", locale=locale())


def _made(makers: Iterable[Callable[[Review], Panel | None]], review: Review) -> list[Panel]:
    """If the engine has been asked too much, its card says so, and the replay goes on."""
    made = []
    for make in makers:
        try:
            made.append(make(review))
        except TooFast as error:
            made.append(_refusal(error))
    return [panel for panel in made if panel]


def _refusal(error: TooFast) -> Panel:
    return Panel(REFUSED, {"message": worded(error)})
