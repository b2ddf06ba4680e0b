"""Asking for a pause, and saying to go on."""

from flask import Blueprint, Response

from events.people import pausing
from events.people.draft import Draft
from service.http.context import current
from service.http.limits import unlimited
from service.play.pausing import set_paused
from viewer.http.person import person
from viewer.http.replies import done

pages = Blueprint("pausing", __name__)


@pages.app_template_global()
def can_pause(draft: Draft) -> bool:
    is_on = (
        draft.table.status == "playing" and draft.people.kind == "game" and not pausing.current_pause(draft)
    )
    return is_on and bool(pausing.voters(draft) and pausing.pauses_left(draft))


@pages.post("/tables/<table_id>/pause")
def ask(table_id: str) -> Response:
    set_paused(current(), table_id, person(), True)
    return done()


@pages.post("/tables/<table_id>/go-on")
@unlimited
def go_on(table_id: str) -> Response:
    set_paused(current(), table_id, person(), False)
    return done()
