"""Asking for a game's analysis, and playing out the better line at one of its mistakes."""

from flask import Blueprint, Response

from events.errors import Conflict
from events.refusal import N_
from events.table.variation import Ply
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.review.analysis import whole_game
from service.review.variations import playing
from viewer.http.forms import form
from viewer.http.person import person
from viewer.http.replies import done
from viewer.studio import story, verdicts
from viewer.studio.findings import findings_of
from viewer.studio.routes.notes import signing_as
from viewer.studio.routes.variations import AtPlace, go

pages = Blueprint("analysis", __name__)
pages.add_app_template_global(story.luck_at)
pages.add_app_template_global(verdicts.grade_name)
pages.add_app_template_global(verdicts.GLYPHS.get, "glyph_of")
pages.add_app_template_filter(verdicts.percent)


@pages.post("/tables/<table_id>/analysis")
@limited(rates.ANALYSIS)
def ask(table_id: str) -> Response:
    whole_game.ask(current(), table_id)
    return done()


@pages.post("/tables/<table_id>/analysis/better-line")
@limited(rates.NOTES)
def play_better_line(table_id: str) -> Response:
    """As a variation of the caller's own. `at` is the position in which the decision was made."""
    stored, sent = current().store.load(table_id), form(AtPlace)
    if not (judged := findings_of(stored).by_move.get(sent["at"] + 1)):
        raise Conflict(N_("Nobody has a move to make in this position."))
    moves, seat = [Ply(judged.seat, move) for move in judged.line], signing_as(stored, sent)
    return go(playing.play(current(), stored, person(), seat, (judged.began - 1, ""), moves))
