"""“What if?”: branching from the replay, and choosing seats at a branch."""

from flask import Blueprint, Response, request

from events.refusal import N_
from service import branches
from service.problems import Forbidden, Malformed
from service.timeglas import current
from viewer.hypermedia import dialog, done, go_to
from viewer.narration import narrate
from viewer.person import person
from viewer.scene import Scene
from viewer.studio.branches import branches_of, original_of, seat_labels
from viewer.studio.review import Review, seq_in
from viewer.tab import table_url

pages = Blueprint("branches", __name__)
pages.add_app_template_global(branches_of)
pages.add_app_template_global(original_of)


@pages.get("/tables/<table_id>/what-if")
def offer(table_id: str) -> Response:
    """Offers the position at `at`, and the one before its move, which `instead` chooses."""
    sitting = current().store.load(table_id)
    if not (sitting.table.has_ended and sitting.table.nonces):
        raise Forbidden(N_("A game can be branched once it has ended."))
    review = Review.asked_for(sitting)
    onlooker = Scene.of(review.history, None, sitting.roster.names)
    return dialog(
        "studio/what_if.html",
        review=review,
        move=" ".join(narrate(review.scene.last_step, review.scene)[:1]),
        ask=None if review.history.table.has_ended else review.presenter.ask(onlooker),
        instead="instead" in request.args or review.history.table.has_ended,
    )


@pages.post("/tables/<table_id>/branches")
def create(table_id: str) -> Response:
    timeglas, caller, form = current(), person(), request.form
    original = timeglas.store.load(table_id)
    labels = seat_labels()[: len(original.table.nonces)]
    roster = branches.kept_seats(caller.holders[0], labels, solo="friends" not in form)
    seq = seq_in(form.get("at", ""))
    return go_to(
        table_url(branches.open_branch(timeglas, original, caller, seq, "shown" in form, roster, {}).id)
    )


@pages.post("/tables/<table_id>/branch-seats")
def sit(table_id: str) -> Response:
    form, seat = request.form, request.form.get("seat", -1, type=int)
    branches.sit(current(), table_id, person(), seat, form.get("name", ""), form.get("nonce", ""))
    return go_to(table_url(table_id, seat, passed_round="pass" in form))


@pages.post("/tables/<table_id>/branch-seats/<int:seat>/bot")
def seat_bot(table_id: str, seat: int) -> Response:
    level = request.form.get("level")
    if level not in ("easy", "strong"):
        raise Malformed(N_("A bot is easy or strong."))
    branches.seat_bot(current(), table_id, person(), seat, "easy" if level == "easy" else "strong")
    return done()


@pages.post("/tables/<table_id>/branch-seats/<int(max=4):seat>/free")
def vacate(table_id: str, seat: int) -> Response:
    branches.vacate(current(), table_id, person(), seat, seat_labels()[seat])
    return done()
