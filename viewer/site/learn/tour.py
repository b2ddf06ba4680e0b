"""The guide of the third lesson, the tour. It follows its player from page to page."""

from contextlib import suppress

from flask import Blueprint, Response, render_template, request

from events.canonical import canonical
from events.errors import Damaged, NotFound
from service.http.context import current
from service.http.limits import unlimited
from service.learn import tour
from viewer.games import presenter_of
from viewer.games.scene import Scene
from viewer.http.person import person
from viewer.http.replies import done, reply
from viewer.live.part import Part, Update, changes
from viewer.table.tab import Tab

COOKIE = "timeglas-tour"
"""The id of the table that this browser is touring."""
COOKIE_SECONDS = 24 * 3600

pages = Blueprint("tour", __name__)


@pages.app_template_global()
def is_guided() -> bool:
    """Whether this page has the guide. Those of other tables do not."""
    toured = request.cookies.get(COOKIE)
    return bool(toured) and (request.view_args or {}).get("table_id", toured) == toured


def guided(response: Response, table_id: str) -> Response:
    response.set_cookie(
        COOKIE, table_id, COOKIE_SECONDS, secure=request.is_secure, httponly=True, samesite="Lax"
    )
    return response


class Guide(Part):
    name = "tour"

    def update(self, held: frozenset[int]) -> Update:
        tab = _toured()
        self.topics = {tab.stored.id} if tab else set()
        about = {"page": self.page.name, **_progress(tab)} if tab else {}
        return changes(self.name, held, lambda: render_template("tour/regions.html", tab=tab, **about))


def _progress(tab: Tab) -> dict[str, object]:
    stored, progress = tab.stored, tour.progress(current(), tab.stored, tab.caller)
    late_move = progress.move and {
        "json": canonical(progress.move).decode(),
        "phrase": presenter_of(tour.GAME).describe_move(
            progress.move, Scene.of(stored.history, tour.SEAT, stored.roster.names)
        ),
    }
    return {"progress": progress, "late_move": late_move, "may_cue": tour.may_cue(stored)}


@pages.post("/tables/<table_id>/cue")
@unlimited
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
        stored = current().store.load(request.cookies.get(COOKIE, ""))
        if tour.is_touring(stored, person()):
            return Tab(stored, person(), tour.SEAT)
    return None
