"""Saying something at a table, and taking it away again."""

from flask import Blueprint, Response
from marshmallow import Schema

from service.http import rates
from service.http.context import current
from service.http.limits import limited
from service.play import chat
from viewer.http.forms import form, text
from viewer.http.replies import done
from viewer.table.tab import Tab

pages = Blueprint("chat", __name__)


class Line(Schema):
    text = text()


@pages.post("/tables/<table_id>/chat")
@limited(rates.CHAT)
def say(table_id: str) -> Response:
    tab = Tab.at(table_id)
    chat.say(current(), tab.stored, tab.caller, tab.player, form(Line)["text"])
    return done()


@pages.post("/tables/<table_id>/chat/<line_id>/remove")
def remove(table_id: str, line_id: str) -> Response:
    tab = Tab.at(table_id)
    chat.remove(current(), tab.stored, tab.caller, line_id)
    return done()
