"""What a table is called, and the settings in which its host changes that."""

from flask import Blueprint, Response
from marshmallow import Schema

from events.people.names import isolated
from events.people.roster import Roster
from events.people.settings import rename
from service.http.context import current
from service.model.validation import table_name
from service.play.people import act
from service.store.library import Entry
from viewer.http.forms import form, text
from viewer.http.person import person
from viewer.http.replies import dialog, done
from viewer.render.language import _
from viewer.table.tab import Tab

pages = Blueprint("naming", __name__)


class Name(Schema):
    table_name = text()


@pages.app_template_global()
def table_title(named: Roster | Entry) -> str:
    """Empty for a table with no name."""
    name, at = isolated(named.name), named.placement
    return (
        _("%(name)s, round %(round)s, table %(number)s", name=name, round=at.round, number=at.number)
        if at
        else name
    )


@pages.get("/tables/<table_id>/name")
def offer(table_id: str) -> Response:
    return dialog("table/settings.html", tab=Tab.at(table_id))


@pages.post("/tables/<table_id>/name")
def change(table_id: str) -> Response:
    act(current(), table_id, person(), rename, table_name(form(Name)["table_name"]))
    return done()
