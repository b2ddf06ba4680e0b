"""Remind: a ready message with the table's link, for people to send as they like. It works on plain HTTP."""

from flask import Blueprint, Response

from service.model.calls import awaited_people
from viewer.http.replies import dialog
from viewer.table.tab import Tab

pages = Blueprint("reminding", __name__)


@pages.app_template_global()
def seats_to_remind(tab: Tab) -> list[int]:
    return [seat for seat in awaited_people(tab.stored) if seat not in tab.held_seats]


@pages.app_template_global()
def can_remind(tab: Tab, connected: set[int] | None) -> bool:
    return bool(tab.held_seats and set(seats_to_remind(tab)).difference(connected or ()))


@pages.get("/tables/<table_id>/reminder")
def offer(table_id: str) -> Response:
    return dialog("notices/reminder.html", tab=Tab.at(table_id))
