"""A report's boards, which are nearly all of its size, kept few and small."""

import base64
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

import msgspec
from flask import get_template_attribute
from markupsafe import Markup

from events.canonical import Json
from viewer.library.report.quiz import quiz_of
from viewer.library.report.stops import Need, Shown, Stop

PRINTED = 100
"""The most that show without scripts."""
ROOM = 40
"""Boards that a reader can do without are printed only while there are no more than this."""
DRAWN = 200
"""The most that are drawn of the needed boards, and the most of the others."""
QUIZZES = 100
"""The most questions that can be answered on the board."""

_TAG = re.compile(r"<[a-z][^>]*>")
_BEFORE_A_BLOCK = re.compile(r"(?<=>) (?=</?(?:use|g|circle|path|text|div|p|ul|li)\b)")
_FOR_LIVE_PAGES = re.compile(r' id="([^"]*)"| data-(?:spot|about)="[^"]*"| data-(?:glide|upright)(?=[ >])')
_REFERENCE = re.compile(r'(?:href="#|url\(#|aria-\w+by=")([\w-]+)')
_NEEDLESS_QUOTES = re.compile(r'(?<!<div class)="([\w#.-]+) ?"(?=[ >])')
_ONLY_USES = re.compile(r"(?<=>)(?:<use [^>]*><title>[^<]*</title></use> ?){10,}(?=</g>)")


@dataclass(frozen=True)
class Boards:
    stops: dict[int, Stop]
    """Numbered from 1."""
    printed: dict[int, Markup]
    packed: str
    """What only the script shows: the unprinted boards, and the questions' quizzes."""
    shared: dict[str, Markup]
    """By id, the shapes that several boards use."""
    unprinted: int
    """How many annotated positions have no board without scripts."""


def draw_boards(route: Iterable[Shown]) -> Boards:
    draw = get_template_attribute("parts/board.html", "draw")
    stops: dict[int, Stop] = {}
    drawn: dict[int, str] = {}
    quizzes: dict[int, Json] = {}
    counts: Counter[bool] = Counter()
    for number, (stop, scene) in enumerate(route, 1):
        stops[number] = stop
        counts[is_needed := stop.need == Need.ALWAYS] += 1
        if scene.view["state"] and (counts[is_needed] <= DRAWN or stop.kind == "final"):
            drawn[number] = _minified(draw(replace(scene, prefix=f"m{number}")))
            if stop.question and len(quizzes) < QUIZZES:
                quizzes[number] = quiz_of(stop.question, scene.names)

    def needing(need: Need) -> list[int]:
        return [number for number in drawn if stops[number].need == need]

    needed = sorted(needing(Need.ALWAYS), key=lambda number: stops[number].kind != "final")[:PRINTED]
    printed = {*needed, *needing(Need.IF_ROOM)[: max(0, ROOM - len(needed))]}
    repeats = Counter(shapes for markup in drawn.values() for shapes in _ONLY_USES.findall(markup))
    names = {shapes: f"shared-{n}" for n, (shapes, count) in enumerate(repeats.items()) if count > 1}

    def shared(shapes: re.Match[str]) -> str:
        return f'<use href="#{names[shapes[0]]}"/>' if shapes[0] in names else shapes[0]

    boards = {number: Markup(_ONLY_USES.sub(shared, markup)) for number, markup in drawn.items()}
    rest = {number: board for number, board in boards.items() if number not in printed}
    return Boards(
        stops,
        {number: board for number, board in boards.items() if number not in rest},
        packed({"unprinted": rest, "quizzes": quizzes}),
        {name: Markup(shapes) for shapes, name in names.items()},
        max(0, counts[True] - PRINTED),
    )


def packed(data: object) -> str:
    """Two lines of JSON, deflated: the boards' different tags, and the data with each board as their numbers.

    Deflate alone looks back only 32 KB, which is about one board. quiz.js unpacks it.
    """
    tags: dict[str, int] = {}

    def numbered(board: Markup) -> Json:
        return {"tags": [tags.setdefault(tag, len(tags)) for tag in str(board).split("<")]}

    encoded = msgspec.json.encode(data, enc_hook=numbered)
    return base64.b64encode(zlib.compress(msgspec.json.encode([*tags]) + b"\n" + encoded, 9)).decode()


def _minified(markup: str) -> str:
    """Without its indents, the hooks by which a live page changes it, and what HTML can do without."""
    markup = _BEFORE_A_BLOCK.sub("", re.sub(r"[ \n]{2,}|\n", " ", markup))
    # An icon has no text, so a screen reader skips it even without aria-hidden.
    markup = re.sub(r'(<svg [^>]*?) aria-hidden="true"(?=><use )', r"\1", markup)
    used = set(_REFERENCE.findall(markup))

    def keep_if_used(hook: re.Match[str]) -> str:
        return hook[0] if hook[1] in used else ""

    markup = _TAG.sub(lambda tag: _FOR_LIVE_PAGES.sub(keep_if_used, tag[0]), markup)
    markup = _TAG.sub(lambda tag: _NEEDLESS_QUOTES.sub(r"=\1", tag[0]), markup)
    return re.sub(r"<g></g>|</li>|</p>(?=<ul>)", "", markup)
