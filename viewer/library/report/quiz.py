"""A question that is answered on the board with no server: quiz.js gets every board and verdict at once."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace

from flask import get_template_attribute
from markupsafe import Markup

from events.canonical import Json, canonical
from events.table.variation import for_variation
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.studio.questions import Question, verdict_on_answer

PREFIX = "q"

_PICK = re.compile(r'data-pick="([^"]*)"')
_TOGGLE = re.compile(r'data-toggle="(\w+)-\d+"')


def quiz_of(question: Question, names: Sequence[str]) -> Json:
    """`boards` are by what has been picked, `verdicts` by the move, and `sums` by the toggles that are on."""
    before, draw = for_variation(question.before), get_template_attribute("parts/board.html", "draw")
    unpicked = Scene.of(before, question.seat, names, playable=True, prefix=PREFIX)
    boards: dict[str, Markup] = {}
    waiting = [""]
    while waiting:
        if (picks := waiting.pop()) not in boards:
            board = draw(replace(unpicked, picks=tuple(picks.split())))
            boards[picks] = Markup(re.sub(r"[ \n]{2,}|\n", " ", board))
            waiting += map(html.unescape, _PICK.findall(boards[picks]))

    describe, right = presenter_of(before.table.game).describe_move, question.right_moves()
    kinds = sorted({*_TOGGLE.findall(boards[""])})
    verdicts, sums = {}, {}
    for move in unpicked.moves:
        text, phrase = canonical(move).decode(), describe(move, unpicked)
        is_right = move in right
        verdicts[text] = {
            "right": is_right,
            "says": verdict_on_answer(phrase, move == question.move, is_right),
        }
        if toggled := " ".join(kind for kind in kinds for _each in range(move.get(kind, 0))):
            sums[toggled] = {"move": text, "button": f"{PREFIX}-{move['type']}", "says": phrase}
    return {"boards": boards, "verdicts": verdicts, "sums": sums}
