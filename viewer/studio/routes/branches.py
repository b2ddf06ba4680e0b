"""Branching from the replay, and choosing seats at a branch."""

from functools import partial

from flask import Blueprint, Response

from events.errors import Forbidden
from events.fields import Switch
from events.people.lobby import begin_branch
from events.people.state import People
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.review import branches
from service.review.variations.playing import node_at, position_at
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, go_to
from viewer.studio.branches import branches_of, original_of, seat_labels
from viewer.studio.review import Review
from viewer.table.tab import table_url

pages = Blueprint("branches", __name__)
pages.add_app_template_global(branches_of)
pages.add_app_template_global(original_of)


class NewBranch(Question):
    line = text()
    friends = Switch()
    shown = Switch()


@pages.get("/tables/<table_id>/what-if")
def offer(table_id: str) -> Response:
    """Offers the position on the screen, and the one before its move."""
    stored = current().store.load(table_id)
    if not (stored.table.has_ended and stored.table.nonces):
        raise Forbidden(N_("A game can be branched once it has ended."))
    review = Review.asked_for(stored)
    onlooker = Scene.of(review.history, None, stored.roster.names)
    return dialog(
        "studio/branch_offer.html",
        review=review,
        move=" ".join(narrate(review.scene.last_step, review.scene)[:1]),
        ask=None if review.history.table.has_ended else review.presenter.ask(onlooker),
    )


@pages.post("/tables/<table_id>/branches")
@limited(rates.TABLES)
def create(table_id: str) -> Response:
    ctx, caller, new = current(), person(), form(NewBranch)
    original = ctx.store.load(table_id)
    begin = partial(begin_branch, people=People("game" if new["friends"] else "solo"), labels=seat_labels())
    node = node_at(ctx, original, caller, (new["at"], new["line"])) if new["line"] else None
    variation = position_at(original, new["at"], node) if node else None
    branch = branches.open_branch(ctx, original, caller, new["at"], new["shown"], begin, {}, variation)
    return go_to(table_url(branch.id))
