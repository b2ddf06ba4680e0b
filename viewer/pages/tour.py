"""The five-minute tour: its first page, and the guide that follows its player from page to page."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request

from events.canonical import canonical
from service import tour
from service.problems import Damaged, NotFound
from service.timeglas import current
from viewer.games import PRESENTERS
from viewer.hypermedia import done, go_to, reply
from viewer.pages.bots import against_bots, at_once
from viewer.person import person
from viewer.scene import Scene
from viewer.tab import Tab

COOKIE = "timeglas-tour"
"""The id of the table that this browser is touring."""
COOKIE_SECONDS = 24 * 3600

pages = Blueprint("tour", __name__)


@pages.app_template_global()
def is_guided() -> bool:
    """Whether this page has the guide. Those of other tables do not."""
    toured = request.cookies.get(COOKIE)
    return bool(toured) and (request.view_args or {}).get("table_id", toured) == toured


@pages.get("/tour")
def show() -> str:
    return render_template("tour/page.html", game=tour.GAME)


@pages.post("/tour")
def start() -> Response:
    sitting = against_bots(tour.GAME.id, tour.SEATS, tour.OPTIONS, tour=True)
    response = go_to(at_once(sitting))
    response.set_cookie(COOKIE, sitting.id, COOKIE_SECONDS, httponly=True, samesite="Lax")
    return response


@pages.get("/tour/guide")
def guide() -> Response:
    """`page` is the endpoint of the page that asks."""
    tab = _toured()
    if tab is None:
        return end()
    sitting, progress = tab.sitting, tour.progress(current(), tab.sitting, tab.caller)
    late_move = progress.move and {
        "json": canonical(progress.move).decode(),
        "phrase": PRESENTERS[tour.GAME.id].describe_move(
            progress.move, Scene.of(sitting.history, tour.SEAT, sitting.roster.names)
        ),
    }
    return reply(
        render_template(
            "tour/guide.html",
            tab=tab,
            progress=progress,
            late_move=late_move,
            may_cue=tour.may_cue(sitting),
            page=request.args.get("page", "").removeprefix("pages."),
        )
    )


@pages.post("/tables/<table_id>/cue")
def cue(table_id: str) -> Response:
    tour.cue_hourglass(current(), table_id, person())
    return done()


@pages.post("/tour/end")
def end() -> Response:
    response = reply("", retarget="#tour", reswap="delete")
    response.delete_cookie(COOKIE)
    return response


def _toured() -> Tab | None:
    with suppress(NotFound, Damaged):
        sitting = current().store.load(request.cookies.get(COOKIE, ""))
        if tour.is_touring(sitting, person()):
            return Tab(sitting, person(), tour.SEAT)
    return None
