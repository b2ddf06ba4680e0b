"""Branching from the replay, and choosing seats at a branch."""

from flask import Blueprint, Response

from events.fields import Switch
from events.refusal import N_
from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.http.schemas import Question
from service.model.errors import Forbidden
from service.review import branches
from service.review.variations.playing import node_at, position_at
from viewer.games.narration import narrate
from viewer.games.scene import Scene
from viewer.http.forms import Hint, form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done, go_to
from viewer.studio.branches import branches_of, original_of, seat_labels
from viewer.studio.review import Review
from viewer.table.routes.bots import Level
from viewer.table.routes.lobby import NewSeat
from viewer.table.tab import table_url

pages = Blueprint("branches", __name__)
pages.add_app_template_global(branches_of)
pages.add_app_template_global(original_of)


class NewBranch(Question):
    line = text()
    friends = Switch()
    shown = Switch()


class BranchSeat(NewSeat):
    seat = Hint(-1)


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
    labels = seat_labels()[: len(original.table.nonces)]
    roster = branches.kept_seats(caller.token_hashes[0], labels, solo=not new["friends"])
    node = node_at(ctx, original, caller, (new["at"], new["line"])) if new["line"] else None
    variation = position_at(original, new["at"], node) if node else None
    branch = branches.open_branch(ctx, original, caller, new["at"], new["shown"], roster, {}, variation)
    return go_to(table_url(branch.id))


@pages.post("/tables/<table_id>/branch-seats")
def sit(table_id: str) -> Response:
    new = form(BranchSeat)
    branches.sit(current(), table_id, person(), new["seat"], new["name"], new["nonce"])
    return go_to(table_url(table_id, new["seat"], new["passed_round"]))


@pages.post("/tables/<table_id>/branch-seats/<int:seat>/bot")
def seat_bot(table_id: str, seat: int) -> Response:
    branches.seat_bot(current(), table_id, person(), seat, form(Level)["level"])
    return done()


@pages.post("/tables/<table_id>/branch-seats/<int(max=4):seat>/free")
def vacate(table_id: str, seat: int) -> Response:
    branches.vacate(current(), table_id, person(), seat, seat_labels()[seat])
    return done()
