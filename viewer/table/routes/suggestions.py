"""Asking for a suggestion, and allowing them. The suggestion itself comes with the table's regions."""

from flask import Blueprint, Response
from marshmallow import Schema

from events.fields import Switch
from events.people import settings
from service.http.context import current
from service.http.schemas import Prompted
from service.play import people, suggestions
from viewer.http.forms import form
from viewer.http.person import person
from viewer.http.replies import done
from viewer.table.suggestion import with_suggestion
from viewer.table.tab import Tab

pages = Blueprint("suggestions", __name__)
pages.add_app_template_global(settings.offers_suggestions)
pages.add_app_template_global(settings.plays_alone)
pages.add_app_template_global(with_suggestion)


class Allowing(Schema):
    allowed = Switch()


@pages.post("/tables/<table_id>/suggestion")
def ask(table_id: str) -> Response:
    tab = Tab.at(table_id)
    suggestions.suggest(current(), table_id, tab.caller, tab.player, form(Prompted)["prompt"])
    return done()


@pages.post("/tables/<table_id>/suggestions")
def allow(table_id: str) -> Response:
    people.act(current(), table_id, person(), settings.allow_suggestions, form(Allowing)["allowed"])
    return done()
