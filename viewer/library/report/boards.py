"""A report's boards, which are nearly all of its size, kept few and small."""

import base64
import json
import re
import zlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from flask import get_template_attribute
from markupsafe import Markup

from viewer.library.report.stops import Need, Shown, Stop

PRINTED = 100
"""The most that show without scripts."""
ROOM = 40
"""Boards that a reader can do without are printed only while there are no more than this."""
DRAWN = 200
"""Of those that are needed, and again of the rest."""

_TAG = re.compile(r"<[a-z][^>]*>")
_BEFORE_A_BLOCK = re.compile(r"(?<=>) (?=</?(?:use|g|circle|path|text|div|p|ul|li)\b)")
_FOR_LIVE_PAGES = re.compile(r' id="([^"]*)"| data-(?:spot|about)="[^"]*"| data-glide(?=[ >])')
_REFERENCE = re.compile(r'(?:href="#|url\(#|aria-\w+by=")([\w-]+)')
_ONLY_USES = re.compile(r"(?<=>)(?:<use [^>]*><title>[^<]*</title></use> ?){10,}(?=</g>)")


@dataclass(frozen=True)
class Boards:
    stops: dict[int, Stop]
    """Numbered from 1."""
    printed: dict[int, Markup]
    packed: str
    """The boards that only the script shows, as deflated JSON. They then take next to no room."""
    shared: dict[str, Markup]
    """By id, the shapes that several boards use."""
    unprinted: int
    """How many annotated positions have no board without scripts."""


def draw_boards(route: Iterable[Shown]) -> Boards:
    draw = get_template_attribute("parts/board.html", "draw")
    stops: dict[int, Stop] = {}
    drawn: dict[int, str] = {}
    counts: Counter[bool] = Counter()
    for number, (stop, scene) in enumerate(route, 1):
        stops[number] = stop
        counts[is_needed := stop.need == Need.ALWAYS] += 1
        if scene.view["state"] and (counts[is_needed] <= DRAWN or stop.kind == "final"):
            drawn[number] = _lean(draw(replace(scene, prefix=f"m{number}")))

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
        base64.b64encode(zlib.compress(json.dumps(rest).encode(), 9)).decode(),
        {name: Markup(shapes) for shapes, name in names.items()},
        max(0, counts[True] - PRINTED),
    )


def _lean(markup: str) -> str:
    """Without its indents, and the hooks by which a live page changes it."""
    markup = _BEFORE_A_BLOCK.sub("", re.sub(r"[ \n]{2,}|\n", " ", markup))
    # An icon has nothing to say, whether it is hidden or not.
    markup = re.sub(r'(<svg [^>]*?) aria-hidden="true"(?=><use )', r"\1", markup)
    used = set(_REFERENCE.findall(markup))

    def keep_if_used(hook: re.Match[str]) -> str:
        return hook[0] if hook[1] in used else ""

    return _TAG.sub(lambda tag: _FOR_LIVE_PAGES.sub(keep_if_used, tag[0]), markup)
