"""Saying something at a table, and taking it away again."""

from flask import Blueprint, Response, request

from service import chat
from service.timeglas import current
from viewer.hypermedia import done
from viewer.tab import Tab

pages = Blueprint("chat", __name__)


@pages.post("/tables/<table_id>/chat")
def say(table_id: str) -> Response:
    tab = Tab.at(table_id)
    chat.say(current(), tab.sitting, tab.caller, tab.player, request.form.get("text", ""))
    return done()


@pages.post("/tables/<table_id>/chat/<line_id>/remove")
def remove(table_id: str, line_id: str) -> Response:
    tab = Tab.at(table_id)
    chat.remove(current(), tab.sitting, tab.caller, line_id)
    return done()
